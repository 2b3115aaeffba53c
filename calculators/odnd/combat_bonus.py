"""The OD&D attack roll and combat bonus. Swords & Spells borrows this file, and no other."""

from calculators.core.fields import LEVELS, MODIFIERS, Choice, HitDiceField, Number, When
from calculators.core.hit_dice import rung, rungs_label
from calculators.core.inputs import Inputs
from calculators.core.sources import ODND_1974
from calculators.core.tables import Matrix, bands
from calculators.core.words import number, signed
from calculators.core.working import Rule, Working

PAGE = "odnd/attacks/"
ROLL_RULE = PAGE + "#the-roll"

TARGET = 19
SHIELD = 1
DAMAGE_DIE = 6
ARMOUR_CLASSES = range(9, -3, -1)

CHARACTER_BONUSES = (0, 2, 5, 7, 9, 12)
LEVELS_A_STEP = {"fighter": 3, "cleric": 4, "thief": 4, "magic-user": 5}
CLASSES = {
    name: bands(
        f"{name.capitalize()} combat bonus",
        PAGE,
        ODND_1974,
        ("Level", "Bonus"),
        {1 + step * levels: bonus for step, bonus in enumerate(CHARACTER_BONUSES)},
        signed,
    )
    for name, levels in LEVELS_A_STEP.items()
}
MONSTERS = bands(
    "Monster combat bonus",
    PAGE,
    ODND_1974,
    ("Hit dice", "Bonus"),
    {
        rung("1/2"): 0,
        rung("1+1"): 1,
        rung("2"): 2,
        rung("3+1"): 4,
        rung("4+1"): 5,
        rung("6+1"): 6,
        rung("9"): 8,
        rung("11"): 10,
    },
    signed,
    label=rungs_label,
)


def roll_needed(bonus: int, ac: int) -> int:
    return TARGET - ac - bonus


MATRICES = tuple(
    Matrix(name.capitalize(), table, ARMOUR_CLASSES, roll_needed)
    for name, table in (CLASSES | {"monster": MONSTERS}).items()
)


class Attacker(Inputs):
    attacker = Choice(
        "Attacker",
        "custom",
        {"custom": "By bonus"} | {name: name.capitalize() for name in (*CLASSES, "monster")},
    )
    bonus = Number("Combat bonus", 0, MODIFIERS, when=When("attacker", ("custom",)))
    level = Number("Level", 1, LEVELS, when=When("attacker", tuple(CLASSES)))
    hd = HitDiceField(when=When("attacker", ("monster",)))

    def combat_bonus(self) -> tuple[str, int, Rule]:
        """Whose bonus it is, what it comes to, and where it was read."""
        if self.attacker == "custom":
            return "Combat bonus", self.bonus, ROLL_RULE
        if self.attacker == "monster":
            row = MONSTERS.at(rung(self.hd))
            return f"Monster, hit dice {self.hd}", row.value, row
        row = CLASSES[self.attacker].at(self.level)
        return f"{self.attacker.capitalize()}, level {self.level}", row.value, row

    def carried(self) -> dict[str, object]:
        """The attacker, for a link to another calculator."""
        if self.attacker == "custom":
            return {"bonus": self.bonus}
        if self.attacker == "monster":
            return {"attacker": self.attacker, "hd": str(self.hd) if self.hd.dice else "1/2"}
        return {"attacker": self.attacker, "level": self.level}


def take_bonus(work: Working, text: str, bonus: int, rule: Rule) -> None:
    """A bonus to the attack lowers the roll needed."""
    work.add(f"{text} ({signed(bonus)})", -bonus, rule)


def start_attack(work: Working, ac: int, combat_bonus: tuple[str, int, Rule], other: int) -> None:
    work.start("Total to reach", TARGET, ROLL_RULE)
    work.add(f"Armour class {number(ac)}", -ac, ROLL_RULE)
    take_bonus(work, *combat_bonus)
    take_bonus(work, "Other bonus", other, ROLL_RULE)
