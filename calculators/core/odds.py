"""Exact odds, and their bars."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeVar

from calculators.core.answers import Bar, Bars
from calculators.core.tables import Outcome, Table
from calculators.core.words import percent

K = TypeVar("K", str, int)


def _chances(outcomes: list[K], ways: Sequence[int] | int = 1) -> dict[K, Fraction]:
    from icepool import Die  # A tenth of the start-up, which several calculators do without.

    die: Die[K] = Die(outcomes, times=ways)
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items()}


@cache
def _totals(count: int, sides: int) -> dict[int, int]:
    from icepool import d

    return dict((count @ d(sides)).items())


def odds_of(outcome: Callable[[int], K], sides: int, count: int = 1) -> dict[K, Fraction]:
    """The chance of each outcome of one roll."""
    totals = _totals(count, sides)
    return _chances([outcome(total) for total in totals], list(totals.values()))


def opposed_odds(outcome: Callable[[int, int], K], sides: int) -> dict[K, Fraction]:
    """The chance of each outcome when each side rolls one die."""
    faces = range(1, sides + 1)
    return _chances([outcome(ours, theirs) for ours in faces for theirs in faces])


def at_most(score: int, sides: int) -> Fraction:
    return Fraction(min(max(score, 0), sides), sides)


def at_least(needs: int, sides: int) -> Fraction:
    return 1 - at_most(needs - 1, sides)


def likeliest(odds: Mapping[K, Fraction]) -> K:
    return max(odds, key=lambda outcome: odds[outcome])


def odds_bars(odds: Mapping[K, Fraction], names: Mapping[K, str], rolled: K | None) -> Bars:
    """A bar for every outcome in `names`, possible or not, so that the chart keeps its shape."""
    chances = {key: odds.get(key, Fraction(0)) for key in names}
    return Bars(
        "Odds",
        [Bar(names[key], size, percent(size), key == rolled) for key, size in chances.items()],
    )


def chance_bars(chance: Fraction, yes: str, no: str, rolled: bool | None) -> Bars:
    return odds_bars({1: chance, 0: 1 - chance}, {1: yes, 0: no}, rolled)


def outcome_names(table: Table[Outcome]) -> dict[str, str]:
    return {row.value.key: row.value.name for row in table.rows}


def odds_headline(odds: Mapping[K, Fraction], names: Mapping[K, str]) -> str:
    best = likeliest(odds)
    return f"{names[best]} · {percent(odds[best])}"
