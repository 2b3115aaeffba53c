"""The retainer roster's screen."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from calculators.core.fields import Flag
from calculators.core.words import number
from calculators.play.act import Action
from calculators.play.campaign import retainers as rules
from calculators.play.model import Combatant, Retainer, Roster, State, Typed
from calculators.view.controls import control
from calculators.view.html import Html, join, tag
from calculators.view.tools.panels import Screen, check_link
from calculators.view.tools.showing import Showing
from calculators.view.tools.widgets import Button, Control, Entry, sends, showing, widgets
from calculators.view.tools.words import OUT


def _inputs(fields: rules.Fields, typed: Typed, action: Action) -> Html:
    """The calculators' own controls, each sending `action` when it changes."""
    flags: list[Html] = []
    others: list[Html] = []
    for name, field in fields.items():
        made = control(field, typed.get(name, field.default), action["do"])
        (flags if isinstance(field, Flag) else others).append(made)
    chips = tag("div.chips", flags) if flags else None
    return tag("div", tag("div.fields", others), chips, data_action=sends(action))


def _fold(title: str, typed: Mapping[str, str], *content: Html | None) -> Html:
    count = tag("span.count", f"{len(typed)} set" if typed else "")
    return tag("details.fold", tag("summary", title, count), content)


def _last_check(retainer: Retainer, root: str) -> Html:
    said = None
    if check := retainer.check:
        kind = check.calculator.removeprefix("adnd.")
        said = join(f"Last {kind} roll, {check.roll}: ", check_link(check, root))
    return tag("p.cue", said, aria_live="polite")


def _morale_words(holds: Fraction) -> str:
    if holds in (0, 1):
        return "sure to hold" if holds else "sure to break"
    if holds * 2 == 1:
        return "even odds"
    return "likely to hold" if holds * 2 > 1 else "likely to break"


def _warning(roster: Roster) -> str:
    hired, charisma, allowed = rules.henchmen(roster)
    if hired <= allowed:
        return ""
    return f"Too many henchmen: there are {hired}, and Charisma {charisma} allows {allowed}."


def _opener(retainer: Retainer, opened: bool) -> Html:
    """Only the open row's details are drawn, which keeps a long list quick."""
    return tag(
        "button.more",
        "Done" if opened else "Edit",
        type="button",
        data_action=sends(showing(row=0 if opened else retainer.id)),
        aria_expanded=str(opened).lower(),
        aria_label=f"{'Done with' if opened else 'Edit'} {retainer.name}",
    )


def _details(retainer: Retainer) -> Html:
    id = retainer.id
    dice = [
        Entry(f"Own d100: {kind}", None, {"do": "check", "id": id, "kind": kind})
        for kind in ("loyalty", "morale")
    ]
    rest: list[Control] = [
        Entry("Rename", retainer.name, {"do": "rename-retainer", "id": id}, False, "wide"),
        Button("Remove", {"do": "dismiss", "id": id}),
    ]
    own = _inputs(rules.OWN, retainer.inputs, {"do": "retainer-input", "id": id})
    return tag("div.details", widgets(dice), own, widgets(rest))


def _row(
    roster: Roster, retainer: Retainer, fighter: Combatant[Any] | None, opened: bool, root: str
) -> Html:
    id, standing = retainer.id, rules.standing_of(roster, retainer)
    out = fighter.creatures[0].out if fighter else ""
    controls = [
        Button("Test loyalty", {"do": "check", "id": id, "kind": "loyalty"}),
        Button("Check morale", {"do": "check", "id": id, "kind": "morale"}),
    ]
    if not fighter:
        controls.append(Button("Join fight", {"do": "join", "id": id}))
    in_fight = None
    if fighter:
        words = f"{OUT[out]} in the fight" if out else "in the fight"
        in_fight = tag(
            "a.onward" + ".out" * bool(out), words.capitalize(), href=f"{root}play/tracker/"
        )
    name = tag("p", tag("bdi", retainer.name), " ", tag("small", retainer.inputs.get("enlistment")))
    scores = (
        ("Loyalty", standing.loyalty, standing.loyalty_words),
        ("Morale", standing.morale, OUT[out] if out else _morale_words(standing.holds)),
    )
    return tag(
        "section.row.retainer.party" + ".open" * opened,
        tag(
            "div.pinned",
            tag("div.head", name, in_fight, _opener(retainer, opened)),
            tag(
                "p.scores",
                (
                    tag("span", f"{kind} ", tag("b", number(score)), f" {words} ")
                    for kind, score, words in scores
                ),
            ),
        ),
        widgets(controls),
        _last_check(retainer, root),
        _details(retainer) if opened else None,
        id=f"row-{id}",
        role="group",
        aria_label=retainer.name,
    )


def retainers(state: State, shown: Showing, root: str, undo: Html) -> Screen:
    roster = state.roster
    fighters = {each.retainer: each for each in state.fight.combatants}
    situation = {name: text for name, text in roster.loyalty.items() if name in rules.SITUATION}
    warning = _warning(roster)
    head = join(
        _inputs(rules.LIEGE, roster.loyalty, {"do": "loyalty-input"}),
        _fold(
            "The group they serve with",
            {name: text for name, text in roster.loyalty.items() if name in rules.GROUP},
            _inputs(rules.GROUP, roster.loyalty, {"do": "loyalty-input"}),
        ),
        _fold(
            "The situation, for all of them",
            situation | roster.morale,
            tag("h2", "For loyalty tests"),
            _inputs(rules.SITUATION, roster.loyalty, {"do": "loyalty-input"}),
            tag("h2", "For morale checks"),
            _inputs(rules.SHARED["morale"], roster.morale, {"do": "morale-input"}),
            widgets([Button("Clear the situation", {"do": "clear-situation"})]),
        ),
    )
    rows = [
        _row(roster, each, fighters.get(each.id), each.id == shown.row, root)
        for each in roster.retainers
    ]
    onward = tag("a.next", "To the fight", href=f"{root}play/tracker/")
    if rules.outside_the_fight(state.fight, roster):
        onward = tag(
            "button.next", "All join the fight", type="button", data_action=sends({"do": "join"})
        )
    parts = {
        "head": head,
        "list": join(rows)
        if rows
        else tag("p.aside", "Add a retainer by name. The rest can wait."),
        "bar": join(tag("p.notice", warning), tag("div.moves", undo, onward)),
    }
    return Screen(parts, warning)
