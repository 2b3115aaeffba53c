"""What each rule set's `attack` returns."""

from typing import NamedTuple

from calculators.core.dice import Dice
from calculators.core.working import Working

D20 = 20
LEAST_DAMAGE = 1


class Blow(NamedTuple):
    """One attack, worked out before its d20 is rolled."""

    needs: int
    working: Working
    dice: tuple[Dice, ...]  # Of damage. Empty where neither sheet nor rules give any.
    plus: int = 0  # To damage.
    natural_20: tuple[Dice, ...] = ()  # More damage, which also puts the weapon at risk.
    parried: int = 0  # How much of `needs` is due to a parry.

    def hits(self, roll: int) -> bool:
        return roll >= self.needs

    def risks_weapon(self, roll: int) -> bool:
        return roll == D20 and self.hits(roll) and bool(self.natural_20)

    def damage_dice(self, roll: int) -> tuple[Dice, ...]:
        if not self.hits(roll):
            return ()
        return self.dice + self.natural_20 if roll == D20 else self.dice

    def damage(self, shown: int) -> int:
        """From the total that the damage dice show."""
        return max(shown + sum(dice.plus for dice in self.dice) + self.plus, LEAST_DAMAGE)
