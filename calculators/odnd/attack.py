"""The OD&D attack, with all its options."""

from typing import NamedTuple

from calculators.core.blows import Blow
from calculators.core.sheets import Attack, Sheet
from calculators.core.sources import DMG, HOUSE_RULES
from calculators.core.tables import keyed, modifiers
from calculators.core.words import counted
from calculators.core.working import Working
from calculators.odnd import parry
from calculators.odnd.combat_bonus import (
    NATURAL_20_DICE,
    PAGE,
    ROLL_RULE,
    SHIELD,
    combat_bonus,
    damage_of,
    extra_dice,
    start_attack,
)
from calculators.odnd.surprise import SURPRISE_BONUS

SITUATIONS = modifiers(
    "Attack bonuses",
    PAGE,
    HOUSE_RULES,
    ("Situation", "To hit"),
    [
        ("surprise", "Target surprised", SURPRISE_BONUS),
        ("rear", "From behind", 2),
        ("prone", "Target prone", 4),
        ("charge", "Charging", 2),
        ("counter", "Counter after a parry", parry.COUNTER_BONUS),
    ],
)
MULTIPLE_ATTACK_BONUS = 0
SHORTER_WEAPON_ATTACKS = 2
CALLED_PENALTY = 5
CALLED_PENALTY_NO_HELMET = 3
MOST_CALLED = 3
HARDEST_CALLED = 19
SET_WEAPON_DICE = 1
CRUSHING_BLOW = keyed(
    "Save against crushing blow",
    PAGE,
    DMG,
    ("Weapon made of", "Saves on d20"),
    [
        ("hard-metal", "Hard metal", 6),
        ("thick-wood", "Thick wood", 10),
        ("thin-wood", "Thin wood", 13),
        ("soft-metal", "Soft metal", 14),
        ("bone", "Bone", 16),
        ("stone", "Stone", 17),
    ],
    lambda save: f"{save}+",
)


class Situation(NamedTuple):
    using: Attack = Attack()
    modifier: int = 0
    bonuses: frozenset[str] = frozenset()  # Keys of `SITUATIONS`.
    multiple: bool = False
    set_weapon: bool = False
    parry: bool = False
    called: int = 0


def called_penalty(target: Sheet, called: int) -> int:
    return called * (CALLED_PENALTY_NO_HELMET if target.no_helmet else CALLED_PENALTY)


def attack(attacker: Sheet, target: Sheet, situation: Situation) -> Blow:
    """Whether the called shots are allowed is for `most_called` to say."""
    work, using = Working(PAGE), situation.using
    bonus = combat_bonus(attacker)
    if situation.multiple:
        bonus = ("Combat bonus", MULTIPLE_ATTACK_BONUS, "#multiple-attacks")
    start_attack(work, target, bonus, using, situation.modifier)
    if situation.multiple:
        work.say(f"Multiple attacks: the combat bonus is {bonus[1]}", bonus[2])
    for row in SITUATIONS.rows:
        if row.key in situation.bonuses:
            work.take_bonus(row.label, row.value, row)
    if "rear" in situation.bonuses and target.shield:
        work.take_bonus("No shield from behind", SHIELD, "#from-behind")
    penalty = called_penalty(target, situation.called)
    work.take_bonus(counted(situation.called, "called shot"), -penalty, "#called-shots")
    parried = parry.roll_needed_against_parry(work.sum) - work.sum if situation.parry else 0
    work.add("Target parries", parried, parry.RULE)
    return Blow(
        work.total("Needed on d20", ROLL_RULE),
        work,
        (damage_of(using), *extra_dice(situation.called + situation.set_weapon * SET_WEAPON_DICE)),
        natural_20=() if using.missile else extra_dice(NATURAL_20_DICE),
        parried=parried,
    )


def most_called(attacker: Sheet, target: Sheet, situation: Situation) -> int:
    """Judged with the whole penalty, and before any parry."""
    plain = attack(attacker, target, situation._replace(called=0, parry=False)).needs
    steps = range(1, MOST_CALLED + 1)
    return sum(plain + called_penalty(target, called) <= HARDEST_CALLED for called in steps)
