"""An attack's dice boxes: reading them, and filling those that are empty."""

from collections.abc import Callable
from typing import Any

from calculators.core.blows import D20
from calculators.core.errors import InputError
from calculators.core.fields import COUNTS, Die, Field, ListOf, Number
from calculators.core.inputs import Roll, roll_total
from calculators.core.sheets import MOST_ATTACKS
from calculators.core.words import counted
from calculators.play.attacks.aiming import likely_attackers, yet_to_attack
from calculators.play.attacks.bout import AttackRules, Bout, Plan, Rolls, Throw
from calculators.play.model import MOST_CREATURES

LONGEST_BOX = 5 * MOST_CREATURES * MOST_ATTACKS
_D20S = ListOf[int](Die(f"d{D20}", D20), longest=LONGEST_BOX)
_DAMAGE = ListOf[int](Number("Damage", 0, (0, 100 * COUNTS[1])), longest=LONGEST_BOX)


def _takes_figure(throw: Throw) -> bool:
    """Fixed damage needs no dice; unknown dice still need their total."""
    return throw.hit and (not throw.dice or any(dice.number for dice in throw.dice))


def _totals(figures: tuple[int, ...], hits: list[Throw]) -> list[int]:
    """One figure for each hit, or one for each die."""
    if len(figures) <= len(hits):
        return list(figures)
    sizes = [sum(dice.number for dice in each.dice) for each in hits]
    if len(hits) == 1 and not sizes[0]:
        return [sum(figures)]
    if len(figures) != sum(sizes) or not all(sizes):
        cause = f"there are {len(figures)} figures for {counted(len(hits), 'hit')}"
        raise _DAMAGE.error(f"{cause}. Use one for each hit, or one for each die")
    each_figure = iter(figures)
    return [sum(next(each_figure) for _ in range(size)) for size in sizes]


def _with_damage(throws: list[Throw], text: str) -> list[Throw]:
    hits = list(filter(_takes_figure, throws))
    figures = _DAMAGE.read(text)
    totals = iter(_totals(figures, hits) if hits else ())
    return [
        each._replace(shown=next(totals, None) if _takes_figure(each) else 0) if each.hit else each
        for each in throws
    ]


def _at_most(field: Field[tuple[int, ...]], text: str, wanted: int) -> tuple[int, ...]:
    faces = field.read(text)
    if len(faces) > wanted:
        raise field.error(f"there are {len(faces)} dice, and this attack has {wanted}")
    return faces


def _attacking(bout: Bout[Any], plan: Plan, typed: int) -> list[int]:
    """The places of those who attack. More dice than were offered mean more attackers."""
    each, attempt = bout.attacker, bout.attempt
    if attempt.place is not None:
        return [attempt.place]
    likely = max(likely_attackers(bout), -(-typed // len(plan.blows)))
    in_turn = list(dict.fromkeys(yet_to_attack(each) + each.able))
    return in_turn[: 1 if plan.is_throw else attempt.attackers or likely]


def read_rolls(bout: Bout[Any], rules: AttackRules) -> Rolls:
    plan, boxes = rules.plan(bout), bout.attempt.dice
    faults: dict[str, str] = {}

    def reading(box: str, read: Callable[[str], Any], otherwise: Any) -> Any:
        try:
            return read(boxes.get(box, ""))
        except InputError as error:
            faults[box] = str(error)
            return otherwise

    places = _attacking(bout, plan, len(reading("roll", _D20S.read, ())))
    throws = [Throw(using, blow, place) for place in places for using, blow in plan.blows]
    faces = iter(reading("roll", lambda text: _at_most(_D20S, text, len(throws)), ()))
    throws = [each._replace(roll=next(faces, None)) for each in throws]
    if plan.is_throw:
        missed = [at for at, each in enumerate(throws) if each.roll and not each.hit]
        throws = throws[: missed[0] + 1] if missed else throws
    else:
        throws = reading("damage", lambda text: _with_damage(throws, text), throws)
    besides = rules.besides(bout, throws)
    for box, roll in besides.items():
        field = ListOf[int](Die(box.capitalize(), roll.sides), longest=LONGEST_BOX)
        shown = reading(box, lambda text: _at_most(field, text, roll.wanted), ())  # noqa: B023
        besides[box] = roll._replace(faces=shown)
    unrolled = not (plan.is_throw or boxes.get("roll", "").strip())
    called = sum(reading("damage", _DAMAGE.read, ())) if unrolled else 0
    return Rolls(plan, len(places), throws, besides, faults, called)


def still_wanted(rolls: Rolls) -> str | None:
    """The first box that must be filled, or mended, before the attack can be applied."""
    if rolls.called:
        return None
    if "roll" in rolls.faults or any(each.roll is None for each in rolls.throws):
        return "roll"
    if not rolls.plan.is_throw and any(each.hit and each.shown is None for each in rolls.throws):
        return "damage"
    return next(iter(rolls.faults), None)


def _write(bout: Bout[Any], box: str, kept: list[int], more: list[int]) -> None:
    attempt = bout.attempt
    if more:
        attempt.dice[box] = " ".join(map(str, kept + more))
        if not kept and box not in attempt.rolled:
            attempt.rolled += (box,)


def roll_the_rest(bout: Bout[Any], rules: AttackRules, roll: Roll) -> None:
    """Never overwrites a die that is there."""
    rolls = read_rolls(bout, rules)
    if rolls.faults:
        raise InputError(next(iter(rolls.faults.values())), next(iter(rolls.faults)))
    bout.attempt.attackers = rolls.attackers
    kept = [each.roll for each in rolls.throws if each.roll]
    _write(bout, "roll", kept, [roll(D20) for each in rolls.throws if not each.roll])

    rolls = read_rolls(bout, rules)
    hits = [] if rolls.plan.is_throw or rolls.faults else list(filter(_takes_figure, rolls.throws))
    kept, more = [each.shown for each in hits if each.shown is not None], []
    for each in hits[len(kept) :]:
        if not each.dice:
            break  # The sheet has no damage for it.
        more.append(sum(roll_total(roll, dice.number, dice.sides) for dice in each.dice))
    _write(bout, "damage", kept, more)
    for box, (sides, wanted, faces) in rolls.besides.items():
        _write(bout, box, list(faces), [roll(sides) for _ in range(wanted - len(faces))])


def damage_dice(rolls: Rolls) -> list[object]:
    return [each.dice for each in rolls.throws if _takes_figure(each)]


def drop_stale(bout: Bout[Any], rules: AttackRules, were: list[object]) -> None:
    """After a change, the site's own dice go if the attack no longer has them. Typed ones stay."""
    attempt = bout.attempt

    def keep(box: str, count: int) -> None:
        if box in attempt.rolled:
            attempt.dice[box] = " ".join(attempt.dice.get(box, "").split()[:count])

    rolls = read_rolls(bout, rules)
    keep("roll", rolls.attackers * len(rolls.plan.blows))
    rolls = read_rolls(bout, rules)
    same = [old == new for old, new in zip(were, damage_dice(rolls), strict=False)]
    keep("damage", [*same, False].index(False))
    for box, side_roll in rolls.besides.items():
        keep(box, side_roll.wanted)
