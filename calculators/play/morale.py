"""When a morale check is due, who makes it, and applying it. The sequence says which check."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from calculators.adnd.morale import HALF_LOST, QUARTER_LOST, TRIGGERS
from calculators.play import conditions
from calculators.play.act import Act, Moves, out_of_date
from calculators.play.events import MoraleRolled, Who, some_of
from calculators.play.model import (
    EARLIER,
    SIDES,
    Check,
    Combatant,
    Creature,
    Fight,
    Loss,
    Member,
    Nerve,
    Side,
    State,
    Typed,
    Verdict,
    in_order,
)
from calculators.play.sequence import Effect, MoraleRules
from calculators.play.wounds import take_out


class Due(NamedTuple):
    """Why a side should check: its worst new trigger, or else the wounded among it."""

    trigger: str | None
    wounded: list[Member]


class Checkers(NamedTuple):
    """Creatures whose check is the same."""

    who: list[Member]
    inputs: Typed


def checks_morale(each: Combatant[Any]) -> bool:
    """Players decide for their own characters."""
    said = each.sheet.checks_morale
    return not each.is_player_character if said is None else said


def losses(fight: Fight[Any], side: Side) -> list[Loss]:
    here = [Loss(each.out, "leader" in each.marks) for each in fight.creatures(side) if each.out]
    return [each for each in (*here, *fight.camp(side).nerve.removed) if each.out not in EARLIER]


def _shares(lost: int, whole: int) -> list[str]:
    shares = {"quarter-lost": QUARTER_LOST, "half-lost": HALF_LOST}
    return [key for key, share in shares.items() if lost and 100 * lost >= share * whole]


def own_triggers(creature: Creature) -> list[str]:
    return _shares(creature.wounds, creature.full) if creature.wounds and creature.full else []


def side_triggers(fight: Fight[Any], side: Side) -> list[str]:
    lost = losses(fight, side)
    if not lost:
        return []
    met = _shares(len(lost), len(lost) + sum(not each.out for each in fight.creatures(side)))
    leaders = (
        [one.out for one in each.creatures if "leader" in one.marks]
        for each in fight.combatants
        if each.side == side
    )
    fallen = any(outs and not {*outs} & {"", *EARLIER} for outs in leaders)
    if fallen or any(
        each.leader for each in fight.camp(side).nerve.removed if each.out not in EARLIER
    ):
        met.append("leader-lost")
    return met


def worst(triggers: list[str]) -> str | None:
    return max(triggers, key=TRIGGERS.value, default=None)


def due(fight: Fight[Any], side: Side) -> Due | None:
    rows = [each for each in fight.standing(side) if checks_morale(each)]
    met, settled = side_triggers(fight, side), fight.camp(side).nerve.settled
    if rows and (new := [key for key in met if key not in settled]):
        return Due(worst(new), [])
    wounded = [
        Member(each.id, place)
        for each in rows
        for place, creature in enumerate(each.creatures)
        if not creature.out and any(key not in creature.settled for key in own_triggers(creature))
    ]
    return Due(None, wounded) if wounded else None


def checkers(state: State, rules: MoraleRules, side: Side, only: int | None) -> list[Checkers]:
    """One row if it is named; else the wounded, if only they are due; else the whole side."""
    fight = state.fight
    why, met = due(fight, side), side_triggers(fight, side)
    wounded = set(why.wounded) if why and only is None else set()
    inputs_for = rules.inputs(state, side)
    alike: dict[str, Checkers] = {}
    for each in fight.standing(side):
        if checks_morale(each) and only in (None, each.id):
            for place in each.up:
                if not wounded or (each.id, place) in wounded:
                    inputs = inputs_for(each, worst(met + own_triggers(each.creatures[place])))
                    same = alike.setdefault(str(inputs), Checkers([], in_order(inputs)))
                    same.who.append(Member(each.id, place))
    return list(alike.values())


def by_row(fight: Fight[Any], members: Iterable[Member]) -> list[tuple[Combatant[Any], list[int]]]:
    """Leaves out any that have since been removed."""
    places: dict[int, list[int]] = {}
    for id, place in members:
        places.setdefault(id, []).append(place)
    return [
        (each, here)
        for each in fight.combatants
        if (here := [place for place in places.get(each.id, ()) if place < len(each.creatures)])
    ]


def named(fight: Fight[Any], members: Iterable[Member]) -> tuple[Who, ...]:
    return tuple(some_of(each, places) for each, places in by_row(fight, members))


def verdicts(rules: MoraleRules, groups: list[Checkers], roll: int) -> list[Verdict]:
    found = []
    for who, inputs in groups:
        outcome = rules.outcome(inputs, roll)
        check = Check(rules.calculator, inputs, roll, outcome.name)
        found.append(Verdict(tuple(who), check, *rules.effects.get(outcome.key, Effect())))
    return found


def settle_wounds(creature: Creature) -> None:
    creature.settled = tuple(own_triggers(creature))


def _settle(act: Act[Any], groups: list[Checkers]) -> None:
    fight, side = act.fight, act.side()
    checked = by_row(fight, (member for group in groups for member in group.who))
    for each, places in checked:
        for place in places:
            settle_wounds(each.creatures[place])
    everyone = sum(len(each.up) for each in fight.standing(side) if checks_morale(each))
    if sum(len(places) for _, places in checked) == everyone:
        fight.camp(side).nerve.settled = tuple(side_triggers(fight, side))
    fight.camp(side).nerve.inputs = {}


def forget_slips(fight: Fight[Any]) -> None:
    """A trigger that no longer holds was a slip, or has been healed: it may come again."""
    for side in SIDES:
        nerve = fight.camp(side).nerve
        if nerve.settled:
            met = side_triggers(fight, side)
            nerve.settled = tuple(key for key in nerve.settled if key in met)
    for creature in fight.creatures():
        if creature.settled:
            met = own_triggers(creature)
            creature.settled = tuple(key for key in creature.settled if key in met)


def move_on(fight: Fight[Any]) -> None:
    """On Next. Wounds brought to a fight call for no check, and a check that held is over."""
    if fight.is_setting_up:
        for creature in fight.creatures():
            settle_wounds(creature)
    for side in SIDES:
        nerve = fight.camp(side).nerve
        if not any(each.out or each.condition for each in nerve.verdicts):
            nerve.verdicts = ()


def make_way(nerve: Nerve) -> None:
    """For a new check: an earlier result that drove nobody off must not hide it."""
    if not any(each.out for each in nerve.verdicts):
        nerve.verdicts = ()


def _checkers(act: Act[Any]) -> list[Checkers]:
    return checkers(act.state, act.sequence.morale, act.side(), act.action.get("id"))


def _note(act: Act[Any]) -> None:
    act.note(act.fight.camp(act.side()).nerve.inputs, act.sequence.morale.fields)


def _roll(act: Act[Any]) -> None:
    nerve, rules, groups = act.fight.camp(act.side()).nerve, act.sequence.morale, _checkers(act)
    if nerve.verdicts or not groups:
        raise out_of_date()
    if roll := act.typed_or_rolled(rules.die()):
        nerve.verdicts = tuple(verdicts(rules, groups, roll))
        _settle(act, groups)
        for each in nerve.verdicts:
            act.tell(MoraleRolled(named(act.fight, each.who), each.check))


def _apply(act: Act[Any]) -> None:
    nerve = act.fight.camp(act.side()).nerve
    if not nerve.verdicts:
        raise out_of_date()
    for verdict in nerve.verdicts:
        for each, places in by_row(act.fight, verdict.who):
            up = [place for place in places if not each.creatures[place].out]
            if verdict.condition:
                conditions.give(each, up, verdict.condition)
            take_out(act, each, up, verdict.out)
    nerve.verdicts = ()


def _wave_away(act: Act[Any]) -> None:
    """A result is left unapplied, or a check that is due goes unrolled."""
    nerve = act.fight.camp(act.side()).nerve
    if not nerve.verdicts:
        _settle(act, _checkers(act))
    nerve.verdicts = ()


MOVES: Moves = {
    "morale-note": _note,
    "morale-roll": _roll,
    "morale-apply": _apply,
    "morale-skip": _wave_away,
}
