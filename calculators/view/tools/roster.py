"""The retainer roster's screen."""

from collections.abc import Mapping
from functools import lru_cache

from calculators.core.catalog import find
from calculators.core.fields import Flag
from calculators.core.words import number
from calculators.play import roster as rules
from calculators.play.act import Action
from calculators.play.state import MOST_RETAINERS, Retainer, Roster, State, Typed
from calculators.play.steps import Button, Control, Entry
from calculators.view.controls import control
from calculators.view.html import Html, join, tag
from calculators.view.links import address
from calculators.view.tools.widgets import opener, sends, widgets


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


@lru_cache(MOST_RETAINERS)
def _headline(id: str, inputs: tuple[tuple[str, object], ...]) -> str:
    result = find(id).run(dict(inputs))
    return result.text(result.headline)


def _last_check(roster: Roster, retainer: Retainer, root: str) -> Html:
    check, said = retainer["check"], None
    if check:
        link = rules.check_link(roster, retainer, check["kind"], check["roll"])
        headline = _headline(link.to, tuple((link.inputs or {}).items()))
        result = tag("a", headline, href=root + address(link))
        said = join(f"Last {check['kind']} roll, {check['roll']}: ", result)
    return tag("p.cue", said, aria_live="polite")


def _details(retainer: Retainer) -> Html:
    id = retainer["id"]
    dice = [
        Entry(f"Own d100: {kind}", None, {"do": "check", "id": id, "kind": kind})
        for kind in ("loyalty", "morale")
    ]
    rest: list[Control] = [
        Entry("Rename", retainer["name"], {"do": "rename-retainer", "id": id}, numeric=False),
        Button("Remove", {"do": "dismiss", "id": id}),
    ]
    own = _inputs(rules.OWN, retainer["inputs"], {"do": "retainer-input", "id": id})
    return tag("div.details", widgets(dice), own, widgets(rest))


def _row(roster: Roster, retainer: Retainer, fighting: bool, opened: bool, root: str) -> Html:
    id, standing = retainer["id"], rules.standing_of(roster, retainer)
    controls = [
        Button("Test loyalty", {"do": "check", "id": id, "kind": "loyalty"}),
        Button("Check morale", {"do": "check", "id": id, "kind": "morale"}),
    ]
    if not fighting:
        controls.append(Button("Join fight", {"do": "join", "id": id}))
    facts = [retainer["inputs"].get("enlistment", ""), "in the fight" * fighting]
    name = tag(
        "p", tag("bdi", retainer["name"]), " ", tag("small", " · ".join(filter(None, facts)))
    )
    return tag(
        "section.row.party" + ".open" * opened,
        tag(
            "div.pinned",
            tag("div.head", name, opener(id, retainer["name"], opened)),
            tag(
                "p.scores",
                tag(
                    "span",
                    "Loyalty ",
                    tag("b", number(standing.loyalty)),
                    f" {standing.loyalty_words}",
                ),
                " ",
                tag(
                    "span",
                    "Morale ",
                    tag("b", number(standing.morale)),
                    f" {standing.morale_words}",
                ),
            ),
        ),
        widgets(controls),
        _last_check(roster, retainer, root),
        _details(retainer) if opened else None,
        id=f"row-{id}",
        role="group",
        aria_label=retainer["name"],
    )


def retainers(state: State, opened: str, root: str, undo: Html) -> tuple[dict[str, Html], str]:
    """The parts of the screen, and what a screen reader should hear."""
    roster = state["roster"]
    outside = {each["id"] for each in rules.outside_the_fight(state["fight"], roster)}
    situation = {name: text for name, text in roster["loyalty"].items() if name in rules.SITUATION}
    warning = rules.henchmen_warning(roster)
    head = join(
        _inputs(rules.LIEGE, roster["loyalty"], {"do": "loyalty-input"}),
        _fold(
            "The group they serve with",
            {name: text for name, text in roster["loyalty"].items() if name in rules.GROUP},
            _inputs(rules.GROUP, roster["loyalty"], {"do": "loyalty-input"}),
        ),
        _fold(
            "The situation, for all of them",
            situation | roster["morale"],
            tag("h2", "For loyalty tests"),
            _inputs(rules.SITUATION, roster["loyalty"], {"do": "loyalty-input"}),
            tag("h2", "For morale checks"),
            _inputs(rules.SHARED["morale"], roster["morale"], {"do": "morale-input"}),
            widgets([Button("Clear the situation", {"do": "clear-situation"})]),
        ),
    )
    rows = [
        _row(roster, each, each["id"] not in outside, str(each["id"]) == opened, root)
        for each in roster["retainers"]
    ]
    onward = tag("a.next", "To the fight", href=f"{root}play/tracker/")
    if outside:
        onward = tag(
            "button.next", "All join the fight", type="button", data_action=sends({"do": "join"})
        )
    parts = {
        "head": head,
        "list": join(rows)
        if rows
        else tag("p.aside", "Add a retainer by name. The rest can wait."),
        "foot": Html(),
        "bar": join(tag("p.notice", warning), tag("div.moves", undo, onward)),
    }
    return parts, warning
