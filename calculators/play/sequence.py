"""What a sequence of play must declare. `sequences/` has the four of them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from calculators.core import house
from calculators.core.dice import Dice
from calculators.core.fields import Die, Field
from calculators.core.tables import Outcome
from calculators.play.act import Act, Move, Moves
from calculators.play.attacks.bout import AttackRules
from calculators.play.model import (
    Checker,
    Combatant,
    Condition,
    Fight,
    Out,
    Side,
    State,
    Turn,
    Typed,
)


class Effect(NamedTuple):
    """What applying a morale result does."""

    out: Out = ""
    condition: Condition | None = None


class MoraleRules(NamedTuple):
    calculator: Checker
    dice: Dice
    high_is_good: bool
    fields: Mapping[str, Field[Any]]  # What the referee may add.
    inputs: Callable[[State, Side], Callable[[Combatant[Any], str | None], Typed]]  # By trigger.
    stands_on: Callable[[Typed], int]  # The worst roll that keeps them in the fight, unshaken.
    outcome: Callable[[Typed, int], Outcome]
    effects: Mapping[str, Effect]  # By outcome.

    def die(self) -> Die:
        label = str(self.dice).removeprefix("1") + house.mark(*self.dice)
        return Die(label, self.dice.sides, self.dice.number)


def nothing(*_: object) -> None:
    pass


class Sequence(NamedTuple):
    name: str
    rule_set: str  # Whose attack roll and morale it uses.
    turn: Callable[[], Turn]  # Its own record.
    surprise: str  # The id of its surprise calculator.
    opening: Moves  # Its own moves before round 1.
    phases: Mapping[int, Moves]  # Each position in a round, and its own moves there.
    advance: Callable[[Act[Any]], bool]  # False once the round is over.
    close: Move  # Ends a round, and gives everyone a new turn.
    attackers: Callable[[Fight[Any]], list[Combatant[Any]]]  # In this step, once for each attack.
    attack: AttackRules
    morale: MoraleRules
    hit_die: int
    hurt: Callable[[Act[Any], Combatant[Any]], None] = nothing
    ready: Move = nothing  # After anyone joins, and as a round begins.
    fit: Callable[[Fight[Any]], list[str]] = lambda fight: []  # To today's rules; says what moved.

    def moves(self, fight: Fight[Any]) -> Moves:
        return self.phases[fight.at] if fight.round else self.opening
