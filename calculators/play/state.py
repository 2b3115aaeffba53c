"""Everything that the tracker and the roster keep. This is also the saved format, version 1."""

from typing import Annotated, Literal, TypedDict

from calculators.core.fields import ABILITY_SCORES, HIT_POINTS

MOST_CREATURES = 500
MOST_RETAINERS = 500
LONGEST_NAME = 200

# Beside a number, a pair gives its limits; beside a text or a list, those of its length.
Id = Annotated[int, (1, 10**9)]
Name = Annotated[str, (1, LONGEST_NAME)]
Round = Annotated[int, (0, 10**6)]
Position = Annotated[int, (0, 99)]  # A phase or segment within a round.
Face = Annotated[int, (1, 100)]
Typed = dict[str, str]  # A calculator's inputs, by name.

Side = Literal["party", "foe"]
Mark = Literal[
    "leader",
    "set",
    "parrying",
    "prone",
    "rolling",
    "engaged",
    "split-move",
    "unloaded",
    "melee-spell",
    "missile",
]
SIDES: dict[Side, str] = {"party": "Party", "foe": "Foes"}


class Burn(TypedDict):
    die: Face
    damage: Annotated[int, (0, 100)]


class Creature(TypedDict):
    hp: Annotated[int, (0, HIT_POINTS[1])] | None
    max_hp: Annotated[int, (0, HIT_POINTS[1])] | None
    out: Literal["", "down", "fled", "absent"]  # Absent: already down when this fight began.
    fire: Literal["", "new", "old"]
    burn: Burn | None  # What the fire did in this round.


class Moment(TypedDict):
    round: Round
    at: Position


class Combatant(TypedDict):
    id: Id
    name: Name
    side: Side
    creatures: Annotated[list[Creature], (1, MOST_CREATURES)]
    marks: Annotated[list[Mark], (0, 20)]
    retainer: Id | None
    dexterity: Annotated[int, ABILITY_SCORES] | None
    hit_dice: str
    weapon: str
    attacks: Annotated[int, (1, 9)]
    move: str
    shots: Annotated[list[Position], (0, 9)]
    initiative: Face | None
    casting: Annotated[int, (0, 99)]  # Declared for this round: its segments, or 1 if uncounted.
    spell: Moment | None  # When a spell already under way will end.
    broken_at: Position | None  # When in this round the caster was interrupted.


class Nerve(TypedDict):
    """One side's morale checks."""

    offered: Annotated[list[str], (0, 9)]
    waiting: bool
    roll: Face | None


class Nerves(TypedDict):
    party: Nerve
    foe: Nerve


class Dice(TypedDict):
    party: Face | None
    foe: Face | None


class Fight(TypedDict):
    sequence: Literal["odnd", "swords", "adnd-group", "adnd-individual"]
    round: Round  # 0 until the fight begins.
    at: Position
    surprise: Typed
    initiative: Dice
    combatants: Annotated[list[Combatant], (0, MOST_CREATURES)]
    morale: Nerves


class Check(TypedDict):
    kind: Literal["loyalty", "morale"]
    roll: Face


class Retainer(TypedDict):
    id: Id
    name: Name
    inputs: Typed
    check: Check | None


class Roster(TypedDict):
    loyalty: Typed  # The liege and the situation, shared by all.
    morale: Typed
    retainers: Annotated[list[Retainer], (0, MOST_RETAINERS)]


class State(TypedDict):
    last_id: Annotated[int, (0, 10**9)]
    fight: Fight
    roster: Roster


def new_creature() -> Creature:
    return {"hp": None, "max_hp": None, "out": "", "fire": "", "burn": None}


def new_combatant(id: int, name: str, side: Side, count: int) -> Combatant:
    return {
        "id": id,
        "name": name,
        "side": side,
        "creatures": [new_creature() for _ in range(count)],
        "marks": [],
        "retainer": None,
        "dexterity": None,
        "hit_dice": "",
        "weapon": "",
        "attacks": 1,
        "move": "none",
        "shots": [],
        "initiative": None,
        "casting": 0,
        "spell": None,
        "broken_at": None,
    }


def new_fight() -> Fight:
    return {
        "sequence": "odnd",
        "round": 0,
        "at": 0,
        "surprise": {},
        "initiative": {"party": None, "foe": None},
        "combatants": [],
        "morale": {
            "party": {"offered": [], "waiting": False, "roll": None},
            "foe": {"offered": [], "waiting": False, "roll": None},
        },
    }


def new_state() -> State:
    roster: Roster = {"loyalty": {}, "morale": {}, "retainers": []}
    return {"last_id": 0, "fight": new_fight(), "roster": roster}


def other(side: Side) -> Side:
    return "foe" if side == "party" else "party"


def is_up(combatant: Combatant) -> bool:
    return any(not creature["out"] for creature in combatant["creatures"])


def standing(fight: Fight, side: Side | None = None) -> list[Combatant]:
    return [each for each in fight["combatants"] if side in (None, each["side"]) and is_up(each)]


def head_count(fight: Fight) -> int:
    return sum(len(each["creatures"]) for each in fight["combatants"])


def set_mark(combatant: Combatant, mark: Mark, on: bool) -> None:
    combatant["marks"] = sorted(
        {*combatant["marks"], mark} if on else {*combatant["marks"]} - {mark}
    )
