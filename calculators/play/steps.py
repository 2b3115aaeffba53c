"""What a sequence tells the referee at each step, and what it lets them tap."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from calculators.core.answers import Link
from calculators.core.inputs import Roll
from calculators.play.act import Action
from calculators.play.state import Combatant, Fight, Mark

MARK_NAMES: dict[Mark, str] = {
    "leader": "Leader",
    "set": "Set",
    "parrying": "Parry",
    "prone": "Prone",
    "rolling": "Drop and roll",
    "engaged": "Engaged",
    "split-move": "Split move",
    "unloaded": "Unloaded",
    "melee-spell": "Spells meant for melee",
    "missile": "Shoots",
}
# The blocks that Unicode keeps for right-to-left scripts, and its direction controls.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    "\u200f\u202a-\u202e\u2066-\u2069]"
)


class Button(NamedTuple):
    label: str
    action: Action
    on: bool | None = None  # None unless it is a switch.


class Keypad(NamedTuple):
    label: str
    sides: int
    value: int | None
    action: Action


class Menu(NamedTuple):
    label: str
    options: Mapping[str, str]
    value: str
    action: Action


class Entry(NamedTuple):
    label: str
    value: object
    action: Action
    numeric: bool = True


Control = Button | Keypad | Menu | Entry


class Cue(NamedTuple):
    """What one combatant's row says and offers at this step."""

    text: str = ""
    controls: Sequence[Control] = ()
    acts: bool = False


class Step(NamedTuple):
    title: str
    text: str
    rule: str
    forward: str  # What Next will do.
    lines: Sequence[tuple[str, str]] = ()
    controls: Sequence[Control] = ()
    cues: Mapping[int, Cue] | None = None
    jumps: Sequence[Button] = ()
    links: Sequence[Link] = ()
    order: Sequence[Combatant] | None = None  # Otherwise the party, then the foes.


class Procedure(NamedTuple):
    """One of the four sequences of play."""

    name: str
    surprise: str  # The id of its surprise calculator.
    positions: range
    step: Callable[[Fight], Step]
    advance: Callable[[Fight, Roll], bool]  # False once the round is over.
    details: Callable[[Combatant], list[Control]]
    hurt: Callable[[Fight, Combatant], None] | None = None
    ready: Callable[[Fight, Roll], None] | None = None  # After anyone joins, and as a round begins.
    close: Callable[[Fight], None] | None = None


def next_round(fight: Fight) -> str:
    return f"round {fight['round'] + 1}"


def about(combatant: Combatant, kind: str, **more: object) -> Action:
    return {"do": kind, "id": combatant["id"], **more}


def switch(combatant: Combatant, mark: Mark) -> Button:
    on = mark in combatant["marks"]
    return Button(MARK_NAMES[mark], about(combatant, "mark", mark=mark, on=not on), on)


def named(combatant: Combatant, creature: int | None = None) -> str:
    """For use in a sentence, where a right-to-left name must not reorder its neighbours."""
    name = combatant["name"]
    if _RIGHT_TO_LEFT.search(name):
        name = f"\u2068{name}\u2069"
    if len(combatant["creatures"]) == 1:
        return name
    if creature is not None:
        return f"{name} {creature + 1}"
    return f"{name} ×{sum(not each['out'] for each in combatant['creatures'])}"


def names(combatants: Iterable[Combatant]) -> str:
    return ", ".join(map(named, combatants)) or "nobody"
