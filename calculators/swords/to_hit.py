"""A Swords & Spells attack: the OD&D roll, with bonuses for position."""

from calculators.core import attack
from calculators.core.answers import Link, Result
from calculators.core.attack import D20
from calculators.core.catalog import calculator
from calculators.core.fields import Choice, Die, Flag
from calculators.core.odds import at_least, chance_bars
from calculators.core.sources import SWORDS
from calculators.core.tables import keyed
from calculators.core.words import signed
from calculators.core.working import Working
from calculators.odnd.combat_bonus import (
    ARMOUR_CLASSES,
    SHIELD,
    Attacker,
    start_attack,
    take_bonus,
)

PAGE = "swords/melee/"

ENGAGED_FEET = 10
INTERCEPT_FEET = 5
POSITIONS = keyed(
    "Position",
    PAGE,
    SWORDS,
    ("Attack on the", "To hit", "Shield"),
    [
        ("front", "Front", (0, True)),
        ("flank", "Flank", (1, False)),
        ("rear", "Rear", (2, False)),
        ("retreating", "Retreating", (2, False)),
    ],
    lambda value: (signed(value[0]), "counts" if value[1] else "lost"),
)


class Attack(Attacker):
    ac = attack.armour_class(9)
    modifier = attack.attack_modifier()
    position = Choice(
        "Position",
        "front",
        {
            row.key: f"{row.label} {signed(row.value[0])}".removesuffix(" 0")
            for row in POSITIONS.rows
        },
    )
    roll = Die("d20", D20)
    shield = Flag("Armour class includes a shield")


@calculator("To hit", PAGE, Attack)
def to_hit(given: Attack) -> Result:
    work = Working(PAGE)
    start_attack(work, given.ac, given.combat_bonus(), given.modifier)
    position = POSITIONS.row(given.position)
    bonus, shield_counts = position.value
    take_bonus(work, position.label, bonus, position)
    if given.shield and not shield_counts:
        take_bonus(work, "Shield lost", SHIELD, position)
    needs = work.total("Needed on d20", "#the-attack-roll")
    chance = at_least(needs, D20)
    hit = None if given.roll is None else given.roll >= needs
    after = "When all who are engaged have fought, a new round begins."
    if given.position == "retreating":
        after = "That was the free attack; the round goes on."
    then = {
        None: "Melee is fought in the last phase; a retreat gives a free attack at once.",
        True: f"Roll damage. {after}",
        False: f"No damage. {after}",
    }[hit]
    return Result(
        {"needs": needs, "chance": chance, "hit": hit},
        *attack.attack_words(needs, given.roll, f"Position: {position.label.lower()}"),
        work,
        then,
        [Link("The round's phases", "swords/")],
        [
            chance_bars(chance, "Hit", "Miss", hit),
            attack.needs_strip(lambda ac: needs + given.ac - ac, ARMOUR_CLASSES, given.ac),
        ],
    )
