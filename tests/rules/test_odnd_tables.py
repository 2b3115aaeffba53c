"""Both edges of every band in the OD&D tables."""

import pytest

from tests.rules.asking import values

ATTACKS = ["odnd.to-hit", "odnd.oil", "odnd.into-melee", "swords.to-hit"]

# (first level, last level, combat bonus)
FIGHTER = [(1, 3, 0), (4, 6, 2), (7, 9, 5), (10, 12, 7), (13, 15, 9), (16, 40, 12)]
CLERIC = [(1, 4, 0), (5, 8, 2), (9, 12, 5), (13, 16, 7), (17, 20, 9), (21, 40, 12)]
MAGIC_USER = [(1, 5, 0), (6, 10, 2), (11, 15, 5), (16, 20, 7), (21, 25, 9), (26, 40, 12)]
CLASSES = {"fighter": FIGHTER, "cleric": CLERIC, "thief": CLERIC, "magic-user": MAGIC_USER}

# A minus on two or more dice is ignored.
MONSTERS = {
    0: "1/4 1/2 1-2 1-1 1",
    1: "1+1 1+99",
    2: "2-1 2 2+1 3-1 3",
    4: "3+1 4-1 4",
    5: "4+1 5 6",
    6: "6+1 7 8 8+99",
    8: "9-1 9 10 10+99",
    10: "11-1 11 40 40+99",
}


def assert_bonus(id, bonus, **attacker):
    assert values(id, **attacker) == values(id, bonus=bonus), attacker
    assert values("odnd.to-hit", ac=0, **attacker)["needs"] == 19 - bonus, attacker


@pytest.mark.parametrize("id", ATTACKS)
@pytest.mark.parametrize("attacker", CLASSES)
def test_combat_bonus_by_level(id, attacker):
    for first, last, bonus in CLASSES[attacker]:
        for level in (first, last):
            assert_bonus(id, bonus, attacker=attacker, level=level)


@pytest.mark.parametrize("id", ATTACKS)
@pytest.mark.parametrize("bonus", MONSTERS)
def test_combat_bonus_by_hit_dice(id, bonus):
    for hd in MONSTERS[bonus].split():
        assert_bonus(id, bonus, attacker="monster", hd=hd)


@pytest.mark.parametrize(
    ("low", "high", "outcome"),
    [
        (-92, 2, "surrender"),
        (3, 5, "flee"),
        (6, 8, "hold"),
        (9, 11, "press"),
        (12, 106, "redouble"),
    ],
)
def test_morale_bands(low, high, outcome):
    for total in (low, high):
        assert values("odnd.morale", roll=7, modifier=total - 7)["outcome"] == outcome
