"""The odds again, from a dice library that shares no code with the calculators."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from calculators.core.odds import odds_of, opposed_odds
from tests.rules.asking import values


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (1, 20), (1, 100), (2, 6), (3, 8), (12, 4)])
@pytest.mark.parametrize("outcome", [int, str, lambda total: -(total // 3)])
def test_one_roll(count, sides, outcome):
    expected = chances((count @ d(sides)).map(lambda total: outcome(total)))
    assert list(odds_of(outcome, sides, count).items()) == list(expected.items())


@pytest.mark.parametrize("sides", [6, 10])
def test_opposed_rolls(sides):
    expected = chances(d(sides) - 2 * d(sides))
    assert opposed_odds(lambda ours, theirs: ours - 2 * theirs, sides) == expected


@pytest.mark.parametrize(("attackers", "defender"), [([1], 1), ([2, 3], 4), ([9, 9, 9], 30)])
def test_grappling(attackers, defender):
    def outcome(ours, theirs):
        return "pinned" if ours > theirs else "tie" if ours == theirs else "thrown"

    expected = chances(icepool.map(outcome, sum(attackers) @ d(6), defender @ d(6)))
    assert values("odnd.grapple", attackers=attackers, defender=defender)["odds"] == expected
