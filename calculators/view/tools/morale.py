"""Morale in a fight: the button in each side's heading, and the check that it opens."""

from typing import Any

from calculators.adnd.morale import TRIGGERS, Morale
from calculators.core.answers import Link
from calculators.core.fields import Number
from calculators.core.words import number
from calculators.play import morale
from calculators.play.model import SIDES, Fight, Side, State, Typed, Verdict
from calculators.play.sequence import MoraleRules
from calculators.play.sequences import SEQUENCES
from calculators.view.html import Html, tag
from calculators.view.links import address
from calculators.view.tools.panels import Panel, check_link, frame, heading
from calculators.view.tools.showing import Showing
from calculators.view.tools.widgets import (
    Button,
    Control,
    Entry,
    Menu,
    main_pair,
    showing,
    widgets,
)
from calculators.view.tools.words import said, some

_CLOSE = showing(panel="", only=None)
_ONLY_STUNNED = "If the leader is only unconscious, choose that trigger below."
_MOST_CHECKS = 12  # No panel has room for more. The rest are rolled and applied all the same.


def _why(due: morale.Due) -> str:
    return TRIGGERS.row(due.trigger).label if due.trigger else "Badly wounded"


def morale_button(fight: Fight[Any], side: Side) -> Button | None:
    """Always in the same place, so that a check coming due moves and covers nothing."""
    action, verdicts = showing(panel=side, only=None), fight.camp(side).nerve.verdicts
    if verdicts:
        return Button(f"Morale: {verdicts[0].check.result.lower()}", action, style="due")
    if not any(map(morale.checks_morale, fight.standing(side))):
        return None
    due = morale.due(fight, side)
    return (
        Button(f"Check morale: {_why(due).lower()}", action, style="due")
        if due
        else Button("Morale", action, style="plain")
    )


def _needs(rules: MoraleRules, inputs: Typed) -> str:
    """As a roll still to be made, and never in the words of a result."""
    needs, dice, high_is_good = rules.stands_on(inputs), rules.dice, rules.high_is_good
    if (needs > dice.high) if high_is_good else (needs < dice.low):
        return "no roll can pass"
    if (needs <= dice.low) if high_is_good else (needs >= dice.high):
        return "no roll can fail"
    return f"must roll {number(needs)} or {'more' if high_is_good else 'less'}"


def _options(rules: MoraleRules, side: Side, given: Typed) -> list[Control]:
    controls: list[Control] = []
    for name, field in rules.fields.items():
        action, text = {"do": "morale-note", "side": side, "field": name}, given.get(name, "")
        if isinstance(field, Number):
            label = f"Modifier ({field.hint.split('.')[0].lower()})"
            controls.append(Entry(label, text, action, example="0", limits=field.limits))
        elif name == "trigger":
            options = {"": "Trigger: by losses"} | Morale.trigger.options
            controls.append(Menu(field.label, options, text, action, "bare.grows"))
        else:
            label = "Outnumbered" if name == "outnumbered" else field.label
            controls.append(Button(label, {**action, "value": "" if text else "1"}, bool(text)))
    return controls


def _results(fight: Fight[Any], side: Side, verdicts: tuple[Verdict, ...], root: str) -> Panel:
    results = list(dict.fromkeys(each.check.result for each in verdicts))
    lines = (
        tag(
            "li", some(map(said, morale.named(fight, each.who))), ": ", check_link(each.check, root)
        )
        for each in verdicts[:_MOST_CHECKS]
    )
    headline = results[0] if len(results) == 1 else "Results differ"
    lead = heading(f"{SIDES[side]}: morale, rolled {verdicts[0].check.roll}", headline)
    apply = {"do": "morale-apply", "side": side}
    changes = any(each.out or each.condition for each in verdicts)
    last = ("Apply" if changes else "Done", apply)
    buttons = main_pair(("Ignore", {"do": "morale-skip", "side": side}), last, True)
    return Panel(frame("Morale", lead, _CLOSE, tag("ul.checks", lines)), buttons)


def morale_panel(state: State, shown: Showing, root: str) -> Panel | None:
    side = next((each for each in SIDES if each == shown.panel), None)
    if not side:
        return None
    fight, rules = state.fight, SEQUENCES[state.fight.sequence].morale
    nerve, due = fight.camp(side).nerve, morale.due(fight, side)
    if nerve.verdicts:
        return _results(fight, side, nerve.verdicts, root)
    groups = morale.checkers(state, rules, side, shown.only)
    if not groups:
        return None
    lines: list[Html] = [
        tag(
            "li",
            some(map(said, morale.named(fight, who))),
            ": ",
            tag(
                "a", _needs(rules, inputs), href=root + address(Link("", rules.calculator, inputs))
            ),
        )
        for who, inputs in groups[:_MOST_CHECKS]
    ]
    whom = {"side": side} | ({"id": shown.only} if shown.only else {})
    roll = {"do": "morale-roll", **whom}
    borrowed = due and "trigger" not in rules.fields
    options, die = (
        _options(rules, side, nerve.inputs),
        Entry(rules.die().label, None, roll, style="die"),
    )
    html = frame(
        "Morale",
        heading(f"{SIDES[side]}: morale, not yet rolled", _why(due) if due else "Check by hand"),
        _CLOSE,
        tag("p.aside", "OD&D lists no triggers, so this one is AD&D's.") if borrowed else None,
        tag("p.aside", _ONLY_STUNNED)
        if due and due.trigger == "leader-lost" and not borrowed
        else None,
        tag("ul.checks", lines),
        widgets(each for each in options if not isinstance(each, Entry)),
        widgets([*(each for each in options if isinstance(each, Entry)), die], "controls.boxes"),
    )
    skip = ("No check", {"do": "morale-skip", **whom}) if due else ("Cancel", _CLOSE)
    return Panel(html, main_pair(("Roll", roll), skip, False))
