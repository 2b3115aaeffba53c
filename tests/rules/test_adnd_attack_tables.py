"""Every row of the AD&D THAC0, Strength and Dexterity tables."""

import pytest

from tests.rules.asking import values, words


def each(levels, *thac0s):
    return [thac0 for thac0 in thac0s for _ in range(levels)]


# From level 1. A level past the end keeps the last value.
CLERIC = each(3, 20, 18, 16, 14, 12, 10, 9)
THIEF = each(4, 21, 19, 16, 14, 12, 10)
BY_LEVEL = {
    ("osric", "fighter paladin ranger"): list(range(20, 0, -1)),
    ("dmg", "fighter paladin ranger"): each(2, 20, 18, 16, 14, 12, 10, 8, 6, 4),
    ("osric", "cleric druid"): CLERIC,
    ("dmg", "cleric druid"): CLERIC,
    ("osric", "magic-user illusionist"): each(5, 21, 19, 17, 15, 13),
    ("dmg", "magic-user illusionist"): each(5, 21, 19, 16, 13, 11),
    ("osric", "thief assassin"): THIEF,
    ("dmg", "thief assassin"): THIEF,
}


def thac0(**inputs):
    return values("adnd.to-hit", **inputs)["thac0"]


@pytest.mark.parametrize(("tables", "classes"), BY_LEVEL)
def test_thac0_by_level(tables, classes):
    row = BY_LEVEL[tables, classes]
    for attacker in classes.split():
        found = [thac0(attacker=attacker, tables=tables, level=level) for level in range(1, 41)]
        assert found == row + row[-1:] * (40 - len(row)), attacker


@pytest.mark.parametrize("tables", ["osric", "dmg"])
def test_a_fighter_of_level_0(tables):
    assert thac0(attacker="fighter", tables=tables, level=0) == 21


@pytest.mark.parametrize("tables", ["osric", "dmg"])
@pytest.mark.parametrize(
    ("hd", "expected"), [("1/4", 21), ("1/2", 21), ("1-2", 21), ("1-1", 20), ("1", 19), ("1+1", 18)]
)
def test_the_smallest_monsters(tables, hd, expected):
    assert thac0(attacker="monster", tables=tables, hd=hd) == expected


@pytest.mark.parametrize("dice", range(2, 41))
def test_osric_monsters_count_a_plus_as_a_die(dice):
    found = [thac0(attacker="monster", hd=f"{dice}{plus}") for plus in ("-1", "", "+1", "+9")]
    assert found == [max(20 - dice, 1)] * 2 + [max(19 - dice, 1)] * 2


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (2, 3, 16),
        (4, 5, 15),
        (6, 7, 13),
        (8, 9, 12),
        (10, 11, 10),
        (12, 13, 9),
        (14, 15, 8),
        (16, 40, 7),
    ],
)
def test_dmg_monsters_go_by_whole_dice(low, high, expected):
    for hd in (f"{low}-1", low, high, f"{high}+3", f"{low - 1}+4", f"{high - 1}+9"):
        assert thac0(attacker="monster", tables="dmg", hd=hd) == expected, hd


def test_a_large_plus_is_one_more_die_in_the_dmg_alone():
    found = [thac0(attacker="monster", tables="dmg", hd=hd) for hd in ("1+3", "1+4", "5+3", "5+5")]
    assert found == [18, 16, 15, 13]
    assert thac0(attacker="monster", hd="5+5") == 14


@pytest.mark.parametrize(
    ("edges", "to_hit", "damage"),
    [
        ("3", -3, "−1"),
        ("4 5", -2, "−1"),
        ("6 7", -1, "0"),
        ("8 15", 0, "0"),
        ("16", 0, "+1"),
        ("17", 1, "+1"),
        ("18", 1, "+2"),
        ("18/01 18/50", 1, "+3"),
        ("18/51 18/75", 2, "+3"),
        ("18/76 18/90", 2, "+4"),
        ("18/91 18/99", 2, "+5"),
        ("18/00", 3, "+6"),
    ],
)
def test_strength(edges, to_hit, damage):
    for strength in edges.split():
        assert values("adnd.to-hit", strength=strength)["needs"] == 10 - to_hit
        said = words("adnd.to-hit", strength=strength)
        assert (f"{damage} to damage" in said) == (damage != "0"), said


@pytest.mark.parametrize(
    ("dexterity", "adjustment"),
    [(3, -3), (4, -2), (5, -1), (6, 0), (15, 0), (16, 1), (17, 2), (18, 3)],
)
def test_dexterity(dexterity, adjustment):
    both_lose_four = "party_range=6 foe_range=6 party_roll=4 foe_roll=4"
    assert values("adnd.surprise", both_lose_four, dexterity=dexterity)["segments"] == adjustment
