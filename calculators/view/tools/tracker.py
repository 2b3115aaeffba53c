"""The round tracker's screen."""

from calculators.core.answers import Link
from calculators.core.catalog import find
from calculators.play.morale import Offer, offers
from calculators.play.roster import outside_the_fight
from calculators.play.rounds import PROCEDURES, current_step, procedure
from calculators.play.state import SIDES, Fight, State
from calculators.play.steps import Button, Control, Cue, Entry, Menu, Step, names
from calculators.view.html import Html, join, tag
from calculators.view.links import address, onward
from calculators.view.tools.combatants import row
from calculators.view.tools.widgets import button, sends, widgets

_MOST_CHECKS = 12  # Each is a run of the calculator, and no bar has room for more.


def _sequence_menu(fight: Fight, label: str) -> Menu:
    options = {key: each.name for key, each in PROCEDURES.items()}
    return Menu(label, options, fight["sequence"], {"do": "sequence"})


def _card(fight: Fight, step: Step, root: str) -> Html:
    when = f"Round {fight['round']}" if fight["round"] else "Before round 1"
    lines = (join(tag("dt", label), tag("dd", text)) for label, text in step.lines)
    jumps = (tag("span", "Jump to"), map(button, step.jumps))
    links = (Link("Rule", step.rule), *step.links)
    return tag(
        "section.step",
        tag("p.eyebrow", f"{when} · {procedure(fight).name}"),
        tag("div.title", tag("h2", step.title), (onward(link, root) for link in links)),
        tag("p", step.text),
        tag("dl", lines) if step.lines else None,
        widgets(step.controls),
        tag("div.jumps", jumps, role="group", aria_label="Jump to") if step.jumps else None,
    )


def _offer(fight: Fight, offer: Offer, root: str) -> Html:
    checks = []
    for who, inputs in offer.checks[:_MOST_CHECKS]:
        result = find("adnd.morale").run(inputs)
        href = root + address(Link("", "adnd.morale", inputs))
        checks.append(tag("li", tag("a", result.text(result.headline), href=href), " ", names(who)))
    if left := [each for who, _ in offer.checks[_MOST_CHECKS:] for each in who]:
        checks.append(tag("li", f"Still to check: {names(left)}"))
    action = {"do": "morale-roll", "side": offer.side}
    controls: list[Control] = [
        Entry("d100", fight["morale"][offer.side]["roll"], action),
        Button("Roll", action),
        Button("Close", {"do": "morale-done", "side": offer.side}),
    ]
    return tag(
        "div.offer",
        tag("p", tag("b", f"{SIDES[offer.side]}: AD&D morale check."), f" {offer.why}."),
        tag("ul", checks),
        widgets(controls),
    )


def tracker(state: State, opened: str, root: str, undo: Html) -> tuple[dict[str, Html], str]:
    """The parts of the screen, and what a screen reader should hear."""
    fight = state["fight"]
    step, following = current_step(fight), procedure(fight)
    cues = (step and step.cues) or {}
    by_side = sorted(fight["combatants"], key=lambda each: each["side"] != "party")
    rows = [
        row(each, cues.get(each["id"], Cue()), following, str(each["id"]) == opened)
        for each in (step and step.order) or by_side
    ]
    more: list[Control] = []
    if outside_the_fight(fight, state["roster"]):
        more.append(Button("Retainers join", {"do": "join"}))
    if fight["combatants"]:
        more.append(Button("New fight (keep the party)", {"do": "new-fight", "scroll": True}))
    if step:
        head = _card(fight, step, root)
        more.append(_sequence_menu(fight, "Restart with"))
    else:
        surprise = Button("Surprise first", {"do": "surprise", "scroll": True})
        head = tag("div.setup", widgets([_sequence_menu(fight, "Sequence"), surprise]))
    forward = tag(
        "button.next",
        "Next ",
        tag("small", step.forward if step else "round 1"),
        type="button",
        data_action=sends({"do": "next", "scroll": True}),
    )
    offered = offers(state)
    empty = tag("p.aside", "Add each side by name. “Orc x8” adds a group of eight.")
    parts = {
        "head": head,
        "list": join(rows) if rows else empty,
        "foot": join(widgets(more)),
        "bar": join(
            tag("div.offers", (_offer(fight, each, root) for each in offered)),
            tag("div.moves", undo, forward),
        ),
    }
    spoken = f"Round {fight['round']}: {step.title}." if step else ""
    return parts, spoken + "".join(f" {SIDES[each.side]}: morale check." for each in offered)
