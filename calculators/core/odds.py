"""Exact odds, and their bars."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

import icepool

from calculators.core.answers import Bar, Bars
from calculators.core.tables import Outcome, Table
from calculators.core.words import percent

K = TypeVar("K", str, int)


@cache
def _dice(count: int, sides: int) -> "icepool.Die[int]":
    return count @ icepool.d(sides)


def _chances(die: "icepool.Die[Any]") -> dict[Any, Fraction]:
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def odds_of(outcome: Callable[[int], K], sides: int, count: int = 1) -> dict[K, Fraction]:
    """The chance of each outcome of one roll."""
    dice = _dice(count, sides)
    return _chances(icepool.Die([outcome(total) for total in dice], times=dice.quantities()))


def opposed_odds(outcome: Callable[[int, int], K], sides: int) -> dict[K, Fraction]:
    """The chance of each outcome when each side rolls one die."""
    faces = _dice(1, sides)
    return _chances(icepool.Die([outcome(ours, theirs) for ours in faces for theirs in faces]))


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
