"""The parts of a guide, and the wording that the four share."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from calculators.core.words import signed
from calculators.odnd.surprise import SURPRISE_BONUS
from calculators.play.model import SIDES, Combatant, Fight
from calculators.play.sequences import initiative
from calculators.view.tools.widgets import Button, Control, Holder, about, keypad, switch


class Step(NamedTuple):
    title: str
    text: str  # A reminder of the rule, shown until the first round is over.
    rule: str
    forward: str  # What Next will do.
    lines: Sequence[tuple[str, str]] = ()
    controls: Sequence[Control] = ()
    beside: Sequence[Control] = ()  # Its title.
    lit: Collection[int] = ()  # The rows that may act.
    first: Combatant[Any] | None = None  # Acts ahead of those whose turn it is.
    idle: str | None = None  # A side that can do nothing.
    skip: Button | None = None  # Beside Next, and goes further.


class Offer(NamedTuple):
    """The controls of an open row."""

    now: Sequence[Control] = ()  # For its turn: these show even before the row is tapped.
    any_time: Sequence[Control] = ()
    busy: bool = False  # With a spell, so there is no attack.


class Guide(NamedTuple):
    step: Callable[[Fight[Any]], Step]
    says: Callable[[Fight[Any], Combatant[Any]], list[str]]  # About a whole row.
    offer: Callable[[Fight[Any], Combatant[Any], int | None], Offer]
    figures: tuple[str, ...]  # Those of a sheet that only this sequence asks for; skill first.
    details: Callable[[Fight[Any], Combatant[Any]], list[Control]] = lambda fight, each: []
    stances: Callable[[Fight[Any], Combatant[Any], int], list[str]] = lambda fight, each, place: []
    surprise_note: str = ""
    surprise_lines: Callable[[Fight[Any]], list[tuple[str, str]]] = lambda fight: []


def next_round(fight: Fight[Any]) -> str:
    return f"round {fight.round + 1}"


def side_keypads(fight: Fight[Any], sides: int) -> list[Control]:
    return [
        keypad(
            f"{name} d{sides}",
            sides,
            fight.camp(side).initiative,
            {"do": "initiative", "side": side},
        )
        for side, name in SIDES.items()
    ]


def dice_line(fight: Fight[Any]) -> tuple[str, str]:
    party, foe = initiative.rolled(fight) or ("?", "?")
    return "Dice", f"party {party}, foes {foe}"


def free_round_line(surprised: str | None) -> list[tuple[str, str]]:
    if not surprised:
        return []
    who = "the foes" if surprised == "party" else "the party"
    return [("Free round", f"{who}, at {signed(SURPRISE_BONUS)} to hit")]


def spell_lost_switch(caster: Combatant[Any]) -> Button:
    return switch("Spell lost", about(caster, "lose-spell"), caster.turn.broken_at is not None)


def declared_spell(caster: Combatant[Any]) -> list[str]:
    if not caster.turn.casting:
        return []
    return ["casting" if caster.turn.broken_at is None else "spell lost"]


def spell_switches(caster: Combatant[Any]) -> list[Control]:
    cast = switch("Cast", about(caster, "cast"), caster.turn.casting)
    return [cast, spell_lost_switch(caster)] if caster.turn.casting else [cast]


def sheet_switch(label: str, each: Holder, name: str, on: bool) -> Button:
    return Button(label, about(each, "sheet", field=name, value=str(int(not on))), on)
