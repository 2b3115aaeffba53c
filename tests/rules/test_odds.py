"""Odds and means against naive enumerations, which share no code with the calculators."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.asking import possible, refusal, values

D6 = range(1, 7)
D20 = range(1, 21)


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def burn(rounds, rolling, drop_from=2):
    """The chance of each total among fires that are out, and among those that still burn."""
    out = Counter({die: Fraction(1, 6) for die in (1, 2, 3)})
    alight = Counter({die: Fraction(1, 6) for die in (4, 5, 6)})
    for at in range(2, rounds + 1):
        before, alight = alight, Counter()
        for (total, chance), die in product(before.items(), D6):
            if die <= (2 if rolling and at >= drop_from else 4):
                alight[total + die] += chance / 6
            else:
                out[total] += chance / 6
    return out, alight


@pytest.mark.parametrize("rolling", [False, True])
def test_oil_kills(rolling):
    out, alight = burn(40, rolling)  # Any fire still alight has done more than 40.
    for hp in range(1, 41):
        kills = sum(chance for total, chance in (out + alight).items() if total >= hp)
        assert values("odnd.oil", hp=hp, drop_and_roll=rolling)["kill_chance"] == kills


@pytest.mark.parametrize("rolling", [False, True])
def test_the_mean_of_an_endless_fire(rolling):
    out, _ = burn(70, rolling)
    almost = sum(total * chance for total, chance in out.items())
    assert 0 < values("odnd.oil", drop_and_roll=rolling)["mean_burn"] - almost < Fraction(1, 10**9)


@pytest.mark.parametrize("rolling", [False, True])
def test_no_target_is_too_tough_to_burn(rolling):
    last, tough = (values("odnd.oil", hp=hp, drop_and_roll=rolling) for hp in (998, 999))
    assert 0 < tough["kill_chance"] < last["kill_chance"]


@pytest.mark.parametrize("rolling", [False, True])
def test_every_fire_of_up_to_three_rounds(rolling):
    burns_on = 2 if rolling else 4
    for dice in (dice for rounds in (1, 2, 3) for dice in product(D6, repeat=rounds)):
        inputs = {"burn": list(dice), "drop_and_roll": rolling}
        alight = [dice[0] >= 4, *(die <= burns_on for die in dice[1:])]
        if all(alight[:-1]):
            damage = dice[0] + sum(die for die in dice[1:] if die <= burns_on)
            found = values("odnd.oil", **inputs)
            assert (found["damage"], found["burning"]) == (damage, alight[-1]), dice
        else:
            assert refusal("odnd.oil", inputs).field == "burn"


@pytest.mark.parametrize("drop_from", [2, 3, 6])
def test_a_target_that_starts_to_roll_in_a_later_round(drop_from):
    out, alight = burn(40, True, drop_from)
    for hp in range(1, 30):
        kills = sum(chance for total, chance in (out + alight).items() if total >= hp)
        assert values("odnd.oil", hp=hp, drop_from=drop_from)["kill_chance"] == kills
    almost = sum(total * chance for total, chance in out.items())
    assert 0 < values("odnd.oil", drop_from=drop_from)["mean_burn"] - almost < Fraction(1, 10**9)


def ways_to_total(dice):
    ways = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for (total, count), die in product(before.items(), D6):
            ways[total + die] += count
    return ways


@pytest.mark.parametrize("attackers", [[1], [2], [1, 1, 1], [3, 4], [1] * 6, [40], [40] * 6])
def test_grapple(attackers):
    attack = ways_to_total(sum(attackers))
    for defender in (1, 2, 3, 6, 7, 40):
        ways = Counter()
        for (ours, many), (theirs, more) in product(
            attack.items(), ways_to_total(defender).items()
        ):
            ways["pinned" if ours > theirs else "tie" if ours == theirs else "thrown"] += (
                many * more
            )
        found = values("odnd.grapple", attackers=attackers, defender=defender)
        assert possible(found["odds"]) == shares(ways)


@pytest.mark.parametrize(
    ("no_helmet", "parry", "missile", "set_weapon"), list(product((False, True), repeat=4))
)
def test_called_shots(no_helmet, parry, missile, set_weapon):
    flags = {"no_helmet": no_helmet, "parry": parry, "missile": missile, "set_weapon": set_weapon}
    for plain in range(-19, 23):
        means, found = {}, []
        for called in range(4):
            inputs = {"modifier": 10 - plain, "called": called, **flags}
            needs = plain + called * (3 if no_helmet else 5)
            if called and needs >= 20:
                assert refusal("odnd.to-hit", inputs).field == "called"
                continue
            if parry and needs < 20:
                needs = min(needs + 4, 20)
            hits = [roll for roll in D20 if roll >= needs]
            dice = sum(1 + called + set_weapon + (roll == 20 and not missile) for roll in hits)
            means[called] = Fraction(dice, 20) * Fraction(sum(D6), 6)
            found.append(values("odnd.to-hit", **inputs))
            assert (found[-1]["needs"], found[-1]["mean_damage"]) == (needs, means[called])
        best = min(called for called in means if means[called] == max(means.values()))
        assert {each["best_called"] for each in found} == {best}, plain


@pytest.mark.parametrize("heavier", [False, True])
def test_parry(heavier):
    def outcome(roll, needs):
        if roll >= needs and (roll == 20 or roll - 4 >= needs):
            return "hit"
        return ("disarm" if roll >= needs else "counter") if heavier else "miss"

    for needs in range(-20, 41):
        found = values("odnd.parry", needs=needs, attacker_heavier=heavier)
        assert possible(found["odds"]) == shares(outcome(roll, needs) for roll in D20)


@pytest.mark.parametrize("repeating", [False, True])
@pytest.mark.parametrize("thac0", [-10, 7, 20, 30])
def test_best_armour_class(thac0, repeating):
    def asked(ac):
        """Walk along the matrix, which stays on 20 for six columns when it repeats."""
        column = [*range(-150, 20), *[20] * (6 if repeating else 1), *range(21, 200)]
        return column[thac0 - ac + 150]

    for roll, bonus in product((1, 10, 19, 20), (-12, -1, 0, 1, 10)):
        lowest = min(ac for ac in range(-60, 60) if roll + bonus >= asked(ac))
        inputs = {"thac0": thac0, "roll": roll, "modifier": bonus, "repeating_20s": repeating}
        for ac in (-20, -6, -5, -1, 0, 1, 20):
            found = values("adnd.to-hit", ac=ac, **inputs)
            assert found["needs"] == asked(ac) - bonus
            assert (found["best_ac"], found["hit"]) == (lowest, ac >= lowest)


@pytest.mark.parametrize(
    ("dexterity", "saved"),
    [(None, 0), (3, -3), (4, -2), (5, -1), (10, 0), (16, 1), (17, 2), (18, 3)],
)
def test_adnd_surprise(dexterity, saved):
    for party_range, foe_range in product(range(7), repeat=2):
        party = [max(die - saved, 0) if die <= party_range else 0 for die in D6]
        foes = [die if die <= foe_range else 0 for die in D6]
        leads = (sorted((-3, theirs - ours, 3))[1] for ours, theirs in product(party, foes))
        found = values(
            "adnd.surprise", party_range=party_range, foe_range=foe_range, dexterity=dexterity
        )
        assert possible(found["odds"]) == shares(leads)


def test_odnd_surprise():
    for party_range, foe_range in product(range(7), repeat=2):
        party, foe = Fraction(party_range, 6), Fraction(foe_range, 6)
        odds = {
            "party": party * (1 - foe),
            "foe": foe * (1 - party),
            "both": party * foe,
            "neither": (1 - party) * (1 - foe),
        }
        found = values("odnd.surprise", party_range=party_range, foe_range=foe_range)
        assert possible(found["odds"]) == possible(odds)


def test_initiative():
    for party, foe in product(D6, D6):
        first = "both" if party == foe else "party" if party > foe else "foe"
        assert values("adnd.initiative", party_roll=party, foe_roll=foe)["first"] == first


@pytest.mark.parametrize("max_hp", [1, 3, 7, 8, 40, 100, 101, 999])
def test_subdual(max_hp):
    for damage in (*range(12), max_hp - 1, max_hp, 999):
        below = sum(roll < Fraction(100 * damage, max_hp) for roll in range(1, 101))
        assert values("odnd.subdual", damage=damage, max_hp=max_hp)["chance"] * 100 == below


@pytest.mark.parametrize("roll", range(1, 11))
def test_a_spell_ends_when_its_segments_are_counted_off(roll):
    clock = [[later, segment] for later in range(11) for segment in range(1, 11)]
    for casting in range(1, 100):
        ends = clock[clock.index([0, roll]) + casting]
        assert values("adnd.segments", roll=roll, casting=casting)["spell_ends"] == ends
