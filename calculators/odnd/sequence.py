"""The four phases of an OD&D round."""

from calculators.core.inputs import Roll, roll_total
from calculators.core.tables import Phase, Timeline

MONSTER_DEXTERITY_DICE = 3

ROUND = Timeline(
    "The OD&D round",
    "odnd/#the-round",
    (
        Phase("Declaration", "Everyone names their action: targets, options, moves and spells."),
        Phase(
            "Attack",
            "Those standing still strike or shoot, and spears are set. "
            "In an exchange, the longer weapon goes first.",
        ),
        Phase(
            "Movement",
            "Declared moves are made. A charge or a moving shot is rolled as that move ends; "
            "second shots come now too.",
        ),
        Phase("Magic", "Burning oil does its damage, then spells take effect."),
    ),
)


def roll_dexterity(roll: Roll) -> int:
    return roll_total(roll, MONSTER_DEXTERITY_DICE, 6)
