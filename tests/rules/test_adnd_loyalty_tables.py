"""Every row of the AD&D loyalty tables."""

import re

import pytest

from tests.rules.asking import values, words
from tests.rules.promises import INPUTS

CHOICES = {name: promise.choices for name, promise in INPUTS["adnd.loyalty"].items()}

# In the order of each input's choices.
STANDING = {
    "enlistment": [5, 0, -5, -10, -15, -30],
    "length": [-5, 0, 10, 25],
    "training": [-25, -15, -5, 10, 20, 30],
    "pay": [-20, -10, 0, 5, 10],
    "discipline": [-10, -5, 0, 10],
    "treatment": [-25, 0, -5, 10, 15],  # Cruelty is 0 until the liege's state is known.
    "race_liege": [-20, -5, 0, 0, 10, 20],
    "race_group": [-15, -10, 0, -5, 5, 15],
    "liege_alignment": [15, 10, 5, 0, 0, -5, -10, -15, -20],
    "alignment": [0] * 9,
    "group_alignment": [0] * 9,
    "special": [-40, -30, -20, -15, -10, -5, 5, 10, 15, 25, 25, 50],
    "test": [0] * 15,
}

# Steps on the grid, in the order LG LN LE NG N CG CN NE CE.
STEPS = {
    "LG": "012122334",
    "LN": "101213223",
    "LE": "210324312",
    "NG": "123011223",
    "N": "212102112",
    "CG": "234120132",
    "CN": "323211021",
    "NE": "321213201",
    "CE": "432322110",
}


def changes(**inputs):
    found = values("adnd.loyalty", **inputs)
    return found["loyalty"] - 50, found["morale"] - 50


@pytest.mark.parametrize("name", STANDING)
def test_standing_rows_move_loyalty_and_morale(name):
    found = [changes(**{name: choice}) for choice in CHOICES[name]]
    assert found == [(change, change) for change in STANDING[name]]


def test_the_lieges_state_moves_loyalty_alone():
    found = [changes(liege=state) for state in CHOICES["liege"]]
    assert found == [(-25, 0), (-25, 0), (-15, 0), (0, 0), (15, 0)]


@pytest.mark.parametrize(
    ("name", "each"),
    [
        ("henchmen_down", -5),
        ("friendly_hd_dead", -3),
        ("enemy_hd_alive", -1),
        ("enemy_hd_dead", 1),
        ("friendly_hd_alive", 2),
        ("henchmen_present", 5),
    ],
)
def test_counts_multiply_and_move_loyalty_alone(name, each):
    for count in (1, 999):
        assert changes(**{name: count}) == (each * count, 0)


@pytest.mark.parametrize("retainer", STEPS)
def test_alignment_distance(retainer):
    for other, steps, own in zip(STEPS, STEPS[retainer], STANDING["liege_alignment"], strict=True):
        liege, group = [(0, 0), (0, 0), (-15, -5), (-35, -20), (-35, -20)][int(steps)]
        assert changes(alignment=retainer, liege_alignment=other)[0] == own + liege, other
        assert changes(alignment=retainer, group_alignment=other)[0] == group, other


@pytest.mark.parametrize(
    ("low", "high", "word"),
    [
        (-49, 0, "none"),
        (1, 25, "disloyal"),
        (26, 50, "little"),
        (51, 75, "fair"),
        (76, 100, "loyal"),
        (101, 149, "fanatical"),
    ],
)
def test_loyalty_in_words(low, high, word):
    for score in (low, high):
        assert word in re.findall("[a-z]+", words("adnd.loyalty", modifier=score - 50).lower())


@pytest.mark.parametrize(
    ("tests", "failure"),
    [
        ("bribe", "bribe"),
        ("testify", "testif"),
        ("steal", "steals"),
        ("left-alone abandoned", "deserts"),
        ("heroic-act into-danger dangerous-act rescue-party rescue-liege spend-magic", "refuses"),
        ("combat liege-fallen", "runs"),
        ("surrender-terms surrounded", "surrenders"),
    ],
)
def test_what_a_failed_retainer_does(tests, failure):
    for test in tests.split():
        assert failure in words("adnd.loyalty", test=test, roll=51).lower()
