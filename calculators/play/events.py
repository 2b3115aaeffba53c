"""What happened. Each event holds its own facts, so nothing later can change its words."""

from typing import Any, Literal, NamedTuple

from calculators.core.sheets import Sheet
from calculators.play.model import Check, Combatant, Condition, Out, Side


class Who(NamedTuple):
    name: str
    number: int | None = None  # One creature of a group, from 1.
    several: int | None = None  # Or so many of it.


def who(each: Combatant[Any], place: int | None = None) -> Who:
    if not each.is_group:
        return Who(each.sheet.name)
    if place is None:
        return Who(each.sheet.name, several=len(each.up))
    return Who(each.sheet.name, place + 1)


def some_of(each: Combatant[Any], places: list[int]) -> Who:
    return who(each, places[0]) if len(places) == 1 else Who(each.sheet.name, several=len(places))


class Happened(NamedTuple):
    """Whatever has no figures."""

    who: Who
    what: Literal[
        "joined", "spell-cast", "spell-lost", "spell-kept", "alight", "put-out", "oily", "disarmed"
    ]


class Surprised(NamedTuple):
    result: str


class Reacted(NamedTuple):
    check: Check


class InitiativeRolled(NamedTuple):
    party: int
    foe: int


class TooLate(NamedTuple):
    who: Who
    segment: int


class Swing(NamedTuple):
    using: str
    needs: int
    roll: int


class Attacked(NamedTuple):
    who: Who
    target: Who
    swings: tuple[Swing, ...]


class WeaponSaved(NamedTuple):
    who: Who
    needs: int
    roll: int | None  # None if the attack was applied without it.


class HitPointsRolled(NamedTuple):
    who: Who
    full: int


class HitPointsChanged(NamedTuple):
    who: Who
    how: Literal["wounded", "healed", "corrected"]
    points: int
    hp: int | None
    full: int | None


class WentOut(NamedTuple):
    who: Who
    out: Out  # "" for coming back.


class Burned(NamedTuple):
    who: Who
    roll: int
    burns_on: bool


class ConditionChanged(NamedTuple):
    who: Who
    condition: Condition
    on: bool


class MoraleDue(NamedTuple):
    side: Side


class MoraleRolled(NamedTuple):
    who: tuple[Who, ...]
    check: Check


class SheetRead(NamedTuple):
    sheet: Sheet


class EncountersRead(NamedTuple):
    names: tuple[str, ...]
    foes: int
    doubts: int


class Imported(NamedTuple):
    added: bool
    creatures: int
    round: int
    sequence: str
    retainers: int
    characters: int
    encounters: int
    fight_left_out: bool
    moved: tuple[str, ...]  # To fit today's rules.


NOT_LOGGED = (SheetRead, EncountersRead, Imported)  # Told, but no part of the fight.
Event = (
    Happened
    | Surprised
    | Reacted
    | InitiativeRolled
    | TooLate
    | Attacked
    | WeaponSaved
    | HitPointsRolled
    | HitPointsChanged
    | WentOut
    | Burned
    | ConditionChanged
    | MoraleDue
    | MoraleRolled
    | SheetRead
    | EncountersRead
    | Imported
)
