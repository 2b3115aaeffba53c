"""The Swords & Spells attack: the OD&D roll, with bonuses for position."""

from typing import NamedTuple

from calculators.core.blows import Blow
from calculators.core.sheets import Attack, Sheet
from calculators.core.sources import SWORDS
from calculators.core.tables import keyed
from calculators.core.words import signed
from calculators.core.working import Working
from calculators.odnd.combat_bonus import SHIELD, combat_bonus, damage_of, start_attack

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
POSITION_LABELS = {
    row.key: f"{row.label} {signed(row.value[0])}" if row.value[0] else row.label
    for row in POSITIONS.rows
}


class Situation(NamedTuple):
    using: Attack = Attack()
    modifier: int = 0
    position: str = "front"
    surprise: int = 0  # The text has no surprise, so a bonus for it is the caller's to give.


def attack(attacker: Sheet, target: Sheet, situation: Situation) -> Blow:
    work = Working(PAGE)
    start_attack(work, target, combat_bonus(attacker), situation.using, situation.modifier)
    work.take_bonus("Target surprised, as in OD&D", situation.surprise, "odnd/surprise/#the-check")
    position = POSITIONS.row(situation.position)
    bonus, shield_counts = position.value
    work.take_bonus(position.label, bonus, position)
    if target.shield and not shield_counts:
        work.take_bonus("Shield lost", SHIELD, position)
    needs = work.total("Needed on d20", "#the-attack-roll")
    return Blow(needs, work, (damage_of(situation.using),))
