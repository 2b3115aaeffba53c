"""Every row of the AD&D Charisma, reaction and morale tables."""

import pytest

from tests.rules.asking import values


@pytest.mark.parametrize(
    ("charisma", "henchmen", "loyalty", "reaction"),
    [
        (3, 1, -30, -25),
        (4, 1, -25, -20),
        (5, 2, -20, -15),
        (6, 2, -15, -10),
        (7, 3, -10, -5),
        (8, 3, -5, 0),
        (9, 4, 0, 0),
        (10, 4, 0, 0),
        (11, 4, 0, 0),
        (12, 5, 0, 0),
        (13, 5, 0, 5),
        (14, 6, 5, 10),
        (15, 7, 15, 15),
        (16, 8, 20, 25),
        (17, 10, 30, 30),
        (18, 15, 40, 35),
    ],
)
def test_charisma(charisma, henchmen, loyalty, reaction):
    found = values("adnd.loyalty", charisma=charisma)
    assert found["max_henchmen"] == henchmen
    assert found["loyalty"] == 50 + loyalty
    assert found["morale"] == 50 + loyalty + reaction
    assert values("adnd.reaction", charisma=charisma, roll=50)["total"] == 50 + reaction


@pytest.mark.parametrize(
    ("low", "high", "outcome"),
    [
        (1, 5, "violent"),
        (6, 25, "hostile"),
        (26, 45, "negative"),
        (46, 55, "neutral"),
        (56, 75, "positive"),
        (76, 95, "friendly"),
        (96, 100, "enthusiastic"),
    ],
)
def test_reaction_bands(low, high, outcome):
    assert [values("adnd.reaction", roll=roll)["outcome"] for roll in (low, high)] == [outcome] * 2


@pytest.mark.parametrize(
    ("hd", "score"),
    [
        ("1/2", 50),
        ("1-1", 50),
        ("1", 50),
        ("1+1", 51),
        ("2", 55),
        ("2-1", 55),
        ("6+6", 81),
        ("40", 245),
    ],
)
def test_monster_morale(hd, score):
    assert values("adnd.morale", hd=hd)["score"] == score


@pytest.mark.parametrize(
    ("inputs", "modifier"),
    [
        ("trigger=superior-force", 0),
        ("trigger=quarter-lost", 5),
        ("trigger=leader-unconscious", 10),
        ("trigger=half-lost", 15),
        ("trigger=leader-lost", 30),
        ("inflicting", -20),
        ("enemies_slain=1", -10),
        ("enemies_slain=3", -30),
        ("enemies_deserting=1", -5),
        ("enemies_deserting=3", -15),
        ("friends_killed=1", 10),
        ("friends_killed=999", 9990),
        ("taking", 10),
        ("outnumbered", 15),
        ("outnumbered dmg_values", 20),
        ("friends_deserting=1", 20),
        ("friends_deserting=3", 60),
        ("friends_deserting=3 dmg_values", 45),
        ("dmg_values taking friends_killed=1 enemies_slain=3 enemies_deserting=1 inflicting", -35),
    ],
)
def test_morale_modifiers_go_to_the_roll(inputs, modifier):
    found = values("adnd.morale", inputs)
    assert (found["score"], found["roll_modifier"]) == (50, modifier)


@pytest.mark.parametrize(
    ("low", "high", "outcome"),
    [
        (-9, 0, "holds"),
        (1, 15, "falls-back"),
        (16, 30, "retreats"),
        (31, 50, "flees"),
        (51, 90, "surrenders"),
    ],
)
def test_margin_of_failure(low, high, outcome):
    for margin in (low, high):
        found = values("adnd.morale", "who=retainer score=10", roll=10 + margin)
        assert found["outcome"] == outcome
