"""What a combatant does in an OD&D round."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from calculators.play.model import MOST_CREATURES, Combatant, Face, Fight, Member, Place
from calculators.play.sequences.spells import CastingTurn

DECLARATION, ATTACK, MOVEMENT, MAGIC = range(1, 5)

Stance = Literal["set", "parrying", "rolling"]
STANCES: tuple[Stance, ...] = ("set", "parrying", "rolling")
Places = Annotated[tuple[Place, ...], (0, MOST_CREATURES)]


class Burn(NamedTuple):
    """What the fire did to one creature."""

    place: Place
    roll: Face
    damage: Annotated[int, (0, 100)]
    burns_on: bool


class Counter(NamedTuple):
    """A counterattack that one creature has earned, by a parry or by being charged."""

    place: Place
    against: Member
    after_parry: bool


@dataclass
class OdndTurn(CastingTurn):
    set: Places = ()
    parrying: Places = ()
    rolling: Places = ()
    burns: Annotated[tuple[Burn, ...], (0, MOST_CREATURES)] = ()
    counter: Counter | None = None
    has_attacked: bool = False
    multiple: Annotated[int, (0, 10**6)] = 0  # Attacks made as one of two, by all of its creatures.
    asked_dexterity: bool = False  # Its box stays for the whole step, so that nothing moves.

    def places(self, stance: Stance) -> tuple[int, ...]:
        return {"set": self.set, "parrying": self.parrying, "rolling": self.rolling}[stance]

    def take(self, stance: Stance, places: list[int], on: bool) -> None:
        held = {*self.places(stance)}
        setattr(self, stance, tuple(sorted(held | {*places} if on else held - {*places})))


Fighter = Combatant[OdndTurn]
Battle = Fight[OdndTurn]


def is_prone(fight: Battle, each: Fighter, place: int) -> bool:
    """Dropping and rolling is a move, so it leaves one prone from that phase on."""
    dropped = fight.at >= MOVEMENT and place in each.turn.rolling
    return dropped or "prone" in each.creatures[place].marks
