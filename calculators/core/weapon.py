"""What the to-hit forms share for a player's own weapon: its inputs, its damage, and the answer."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from calculators.core import house
from calculators.core.blows import D20, LEAST_DAMAGE, Blow
from calculators.core.dice import LARGEST, Dice, read_dice
from calculators.core.fields import MODIFIERS, Field, Flag, Number, Rolled, When
from calculators.core.inputs import Roll, Stage, roll_total
from calculators.core.words import number, signed

FOLD = "Weapon"
INPUTS = ("weapon_bonus", "damage", "find_ac", "missile")  # Those that belong to the character.


class DamageField(Field[Dice | None]):
    accepts = "dice or a range, such as 1d8+1 or 2-8"

    def __init__(self, fold: str = FOLD) -> None:
        super().__init__("Damage dice", "", fold=fold)

    def parse(self, text: str) -> Dice:
        # A bare space stands for a plus, which is how a link delivers one.
        dice, _, plus = text.rpartition(" ")
        return read_dice(f"{dice}+{plus}" if dice[-1:].isdigit() and plus.isdigit() else text)


def bonus() -> Number[int]:
    return Number("Weapon's bonus", 0, MODIFIERS, fold=FOLD)


def find_ac() -> Flag:
    return Flag("Say which armour class it hits", fold=FOLD)


def damage_roll() -> Rolled:
    field = Rolled("Damage", 10 * LARGEST, "what the damage dice show, without any plus")
    field.when = When("damage", ("",), unless=True)
    return field


def dice_words(dice: tuple[Dice, ...], plus: int = 0) -> tuple[str, int]:
    """The dice to roll, like ones together, and all that is added to them."""
    like = Counter[int]()
    for each in dice:
        like[each.sides] += each.number
    words = "+".join(str(Dice(count, sides)) for sides, count in like.items() if count)
    words += house.mark(*(figure for each in dice for figure in each))
    return words, house.like(plus + sum(each.plus for each in dice), plus)


def damage_words(dice: tuple[Dice, ...], plus: int = 0) -> str:
    words, plus = dice_words(dice, plus)
    return words + signed(plus) * bool(plus) if words else str(max(plus, LEAST_DAMAGE))


def shown_range(dice: tuple[Dice, ...]) -> tuple[int, int]:
    return sum(each.number for each in dice), sum(each.high - each.plus for each in dice)


def roll_dice(dice: tuple[Dice, ...], roll: Roll) -> int:
    return sum(roll_total(roll, each.number, each.sides) for each in dice)


def mean_damage(dice: tuple[Dice, ...]) -> Fraction:
    """Totals under the least damage are counted one by one, and raised to it."""
    short = max(LEAST_DAMAGE - sum(each.low for each in dice), 0)
    ways, outcomes = [1, *[0] * short], 1
    for each in dice:
        for _ in range(each.number if short else 0):
            sums = list(accumulate(ways))
            ways = [
                total - (sums[at - each.sides] if at >= each.sides else 0)
                for at, total in enumerate(sums)
            ]
            outcomes *= each.sides
    raised = Fraction(sum((short - at) * count for at, count in enumerate(ways)), outcomes)
    return sum((Fraction(each.low + each.high, 2) for each in dice), raised)


class Swing(NamedTuple):
    """One attack's dice, as far as they are typed."""

    blow: Blow
    roll: int | None
    shown: int | None
    has_dice: bool  # Whether the player has named the weapon's damage.

    @property
    def dice(self) -> tuple[Dice, ...]:
        return self.blow.damage_dice(self.roll) if self.roll else ()

    def damage_done(self, field: Rolled) -> int | None:
        """Also writes it into the working."""
        if not self.dice or self.shown is None:
            return None
        least, most = shown_range(self.dice)
        words, plus = dice_words(self.dice)
        if not least <= self.shown <= most:
            use = f"Use {least} to {most}, without any plus" if words else "Leave it blank"
            raise field.error(f"{words or 'fixed damage'} cannot show {self.shown}. {use}")
        work, rule = self.blow.working, self.blow.working.lines[-1].rule
        work.start(f"Damage on {words}", self.shown, rule)
        work.add("The weapon's plus", plus, rule)
        work.add("Strength", self.blow.plus, rule)
        work.add(f"At least {LEAST_DAMAGE}", self.blow.damage(self.shown) - work.sum, rule)
        return work.total("Damage", rule)

    def stage(self) -> Stage:
        if not self.roll:
            return "open"
        wanted = self.has_dice and self.shown is None and shown_range(self.dice)[0]
        return "goes-on" if wanted else "over"

    def rolled(self, roll: Roll) -> dict[str, str]:
        """A hit goes on to its damage. Otherwise it is a new attack, with its damage if it hits."""
        swing = self if self.stage() == "goes-on" else self._replace(roll=roll(D20))
        shown = roll_dice(swing.dice, roll) if self.has_dice else 0
        return {"roll": str(swing.roll), "damage_roll": str(shown or "")}

    def damage_words(self, done: int | None) -> str:
        """What follows the headline after a hit."""
        if done is not None:
            return " · {damage_done} damage"
        return f" · {damage_words(self.dice, self.blow.plus)}" if self.dice else ""

    def best_ac_words(self, best: int, ac: int, worst: int, done: int | None) -> tuple[str, str]:
        """For a player, who seldom knows the foe's armour class."""
        verdict = "hit" if self.blow.hits(self.roll or 0) else "miss"
        detail = f"AC {number(ac)} needs {{needs}}: a {verdict}"
        if best > max(worst, ac):
            return f"{self.roll} misses any armour", f"{detail}. It hits AC {{best_ac}} or worse"
        if done is not None:
            return (
                "Hits AC {best_ac} · {damage_done} damage",
                f"Or any worse armour class · {detail}",
            )
        if self.dice:
            detail = f"Then {damage_words(self.dice, self.blow.plus)} damage · {detail}"
        return "Hits AC {best_ac} or worse", detail
