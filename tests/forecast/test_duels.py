"""Duels against their exact odds. Every roll needed is worked out by hand from the rule texts."""

from functools import cache
from math import sqrt
from typing import NamedTuple

import pytest
from icepool import Die, d, d6, d20
from icepool import map as combined

from calculators import calculate

FIGHTS = 10_000
DEVIATIONS = 4
FIRST, SECOND, TIED = Die(["party"]), Die(["foe"]), Die(["both"])


def by_dice(ours, theirs):
    return combined(lambda a, b: "party" if a > b else "foe" if b > a else "both", ours, theirs)


def blow(needs, damage, on_20=0):
    """A hit does at least 1."""
    dealt = {False: damage, True: damage + on_20}
    return d20.map(lambda roll: dealt[roll == 20].clip(1, None) if roll >= needs else 0)


def odnd(needs, damage=d6):
    return blow(needs, damage, on_20=d6)


class Duel(NamedTuple):
    id: str
    party: str
    foe: str
    hit_points: tuple[Die, Die]
    damage: tuple[Die, Die]  # In one turn.
    each_round: Die | None = None  # Who is first.
    each_fight: Die | None = None


def exact(duel):
    """The chance of each end, and the mean of the rounds and of their square."""
    ours, theirs = duel.damage

    @cache
    def one_round(first):
        rolled = duel.each_round if first is None else Die([first])
        ways = combined(lambda *all: all, rolled, ours, theirs)
        return [(way, count / ways.denominator()) for way, count in ways.items()]

    @cache
    def onward(first, we, they):
        if min(we, they) <= 0:
            return float(we > 0), float(they > 0), float(max(we, they) <= 0), 0, 0
        sums, again = [0] * 5, 0
        for (leads, dealt, taken), chance in one_round(first):
            taken *= not (leads == "party" and dealt >= they)
            dealt *= not (leads == "foe" and taken >= we)
            if dealt or taken:
                then = onward(first, max(we - taken, 0), max(they - dealt, 0))
                sums = [total + chance * each for total, each in zip(sums, then, strict=True)]
            else:
                again += chance
        rounds = (1 + sums[3]) / (1 - again)
        square = (2 * rounds - 1 + sums[4]) / (1 - again)
        return *(each / (1 - again) for each in sums[:3]), rounds, square

    firsts = [(None, 1)] if duel.each_fight is None else duel.each_fight.items()
    starts = [
        (onward(first, we, they), a * b * c)
        for first, a in firsts
        for we, b in duel.hit_points[0].items()
        for they, c in duel.hit_points[1].items()
    ]
    ways = sum(count for _, count in starts)
    return [sum(each[at] * count for each, count in starts) / ways for at in range(5)]


def hp(ours, theirs):
    return Die([ours]), Die([theirs])


HERO, ORC = "Hero F4 AC 5 hp 6 Dex {}, sword 1d8", "Orc AC 6 HD 1 hp 7 Dex 10 D 1-6"
BLOWS = odnd(19 - 6 - 2, d(8)), odnd(19 - 5)
GHOUL = "Ghoul AC 6 HD 2 hp 9 Dex 12 #AT 3 D 1-3/1-3/1-6"
GROUP = by_dice(d6, d6)
DUELS = {
    "quicker": Duel("odnd", HERO.format(11), ORC, hp(6, 7), BLOWS, each_fight=FIRST),
    "slower": Duel("odnd", HERO.format(9), ORC, hp(6, 7), BLOWS, each_fight=SECOND),
    "equal Dexterity": Duel("odnd", HERO.format(10), ORC, hp(6, 7), BLOWS, each_fight=TIED),
    "Dexterity rolled for each fight": Duel(
        "odnd",
        "Hero bonus +8 AC 9 hp 3 Dex 12",
        "Orc bonus +8 AC 9 hp 3",
        hp(3, 3),
        (odnd(2), odnd(2)),
        each_fight=by_dice(12, 3 @ d6),
    ),
    "a routine loses the combat bonus": Duel(
        "odnd",
        "Hero F4 AC 2 hp 10 Dex 12, sword +1 1d8+1",
        GHOUL,
        hp(10, 9),
        (odnd(19 - 6 - 2 - 1, d(8) + 1), 2 @ odnd(19 - 2, d(3)) + odnd(19 - 2)),
        each_fight=TIED,
    ),
    "only a natural 20 hits, with its extra die": Duel(
        "odnd",
        "Hero bonus +0 AC 0 hp 4 Dex 12, pin 1d2",
        "Orc bonus +0 AC -1 hp 3 Dex 10",
        hp(4, 3),
        (odnd(20, d(2)), odnd(19)),
        each_fight=FIRST,
    ),
    "hit dice are d6s, and Strength counts for nothing": Duel(
        "odnd",
        "Hero F1 AC 7 hp 5 Str 18/00 Dex 12",
        "Gnoll AC 5 HD 2 Dex 10",
        (Die([5]), 2 @ d6),
        (odnd(19 - 5), odnd(19 - 7 - 2)),
        each_fight=FIRST,
    ),
    "group initiative, whatever the Dexterity": Duel(
        "adnd",
        "Hero THAC0 12 AC 8 hp 4 Dex 18, sword 1d8",
        "Orc THAC0 11 AC 7 hp 4 Dex 3 D 1-6",
        hp(4, 4),
        (blow(12 - 7, d(8)), blow(11 - 8, d6)),
        each_round=GROUP,
    ),
    "a routine keeps its THAC0, and Strength counts": Duel(
        "adnd",
        "Hero F3 AC 4 hp 10 Str 17, sword 1d8",
        GHOUL,
        hp(10, 9),
        (blow(18 - 6 - 1, d(8) + 1), 2 @ blow(18 - 4, d(3)) + blow(18 - 4, d6)),
        each_round=GROUP,
    ),
    "hit dice are d8s, and a hit does at least 1": Duel(
        "adnd",
        "Hero F1 AC 7 hp 6, stick 1d4-2",
        "Goblin AC 9 HD 1-1 D 1-6",
        (Die([6]), (d(8) - 1).clip(1, None)),
        (blow(20 - 9, d(4) - 2), blow(20 - 7, d6)),
        each_round=GROUP,
    ),
    "hit points given as dice": Duel(
        "adnd",
        "Hero F1 AC 7 hp 6, sword 2-8",
        "Wolf AC 7 THAC0 16 hp 2d4+1 D 2-5",
        (Die([6]), 2 @ d(4) + 1),
        (blow(20 - 7, 2 @ d(4)), blow(16 - 7, d(4) + 1)),
        each_round=GROUP,
    ),
}


@pytest.mark.parametrize("duel", DUELS.values(), ids=DUELS)
def test_a_duel_comes_out_at_its_exact_odds(duel):
    inputs = {"party": duel.party, "foes": duel.foe, "fights": FIGHTS}
    values = calculate(f"{duel.id}.forecast", inputs).values
    party, foe, neither, rounds, square = exact(duel)
    found = [*(values["odds"][key] for key in ("party", "foe", "neither")), values["mean_down"]]
    for share, chance in zip(found, (party, foe, neither, foe + neither), strict=True):
        assert abs(share - chance) <= DEVIATIONS * sqrt(chance * (1 - chance) / FIGHTS)
    assert abs(values["mean_rounds"] - rounds) <= DEVIATIONS * sqrt((square - rounds**2) / FIGHTS)


def test_the_margin_holds_the_exact_odds_about_19_times_in_20():
    duel = DUELS["group initiative, whatever the Dexterity"]
    inputs, chance = {"party": duel.party, "foes": duel.foe, "fights": 100}, exact(duel)[0]
    runs = [calculate("adnd.forecast", inputs | {"seed": seed}).values for seed in range(400)]
    within = sum(abs(each["odds"]["party"] - chance) <= each["margin"] for each in runs)
    assert 365 <= within <= 393  # 380, give or take three deviations.
