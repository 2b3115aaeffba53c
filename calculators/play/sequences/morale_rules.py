"""The two morale checks: OD&D's, which Swords & Spells borrows, and AD&D's."""

from collections.abc import Callable
from typing import Any

from calculators.adnd import morale as adnd
from calculators.core.dice import Dice
from calculators.core.working import Working
from calculators.odnd import morale as odnd
from calculators.play.campaign.retainers import as_morale_inputs, morale_situation
from calculators.play.model import Combatant, Condition, Side, State, Typed, other, typed
from calculators.play.morale import losses
from calculators.play.sequence import Effect, MoraleRules

_Inputs = Callable[[Combatant[Any], str | None], Typed]


def _through_next_round(text: str) -> Effect:
    return Effect(condition=Condition(text, 2))


def _odnd_inputs(state: State, side: Side) -> _Inputs:
    return lambda each, trigger: dict(state.fight.camp(side).nerve.inputs)


def _odnd_stands_on(inputs: Typed) -> int:
    holds = next(row for row in odnd.RESULTS.rows if row.value.key == "hold")
    return int(holds.key) - odnd.Morale(inputs).added()


TWO_DICE = MoraleRules(
    calculator="odnd.morale",
    dice=Dice(odnd.DICE, odnd.SIDES),
    high_is_good=True,
    fields={name: odnd.Morale.fields[name] for name in ("modifier", *odnd.ADDED.labels())},
    inputs=_odnd_inputs,
    stands_on=_odnd_stands_on,
    outcome=lambda inputs, roll: odnd.RESULTS.at(roll + odnd.Morale(inputs).added()).value,
    effects={
        "surrender": Effect("surrendered"),
        "flee": Effect("fled"),
        "hold": _through_next_round("holding"),
        "press": _through_next_round("pressing on"),
        "redouble": _through_next_round("redoubling"),
    },
)


def _adnd_inputs(state: State, side: Side) -> _Inputs:
    """Those who surrender are counted with those who flee."""
    fight, roster = state.fight, state.roster
    ours, theirs = ([each.out == "down" for each in losses(fight, s)] for s in (side, other(side)))
    most = adnd.Morale.friends_killed.nearest
    battle = {
        "friends_killed": most(ours.count(True)) or None,
        "friends_deserting": most(ours.count(False)) or None,
        "enemies_slain": most(theirs.count(True)) or None,
        "enemies_deserting": most(theirs.count(False)) or None,
        "inflicting": any(theirs) and not any(ours),
        "taking": any(ours) and not any(theirs),
        "dmg_values": "dmg_values" in morale_situation(roster),
    }
    retainers = {each.id: each for each in roster.retainers}

    def inputs(each: Combatant[Any], trigger: str | None) -> Typed:
        retainer = retainers.get(each.retainer or 0)
        hd = each.sheet.hd or each.sheet.level or None
        who = as_morale_inputs(roster, retainer) if retainer else {"hd": hd}
        return typed({**who, **battle, "trigger": trigger}) | fight.camp(side).nerve.inputs

    return inputs


def _adnd_stands_on(inputs: Typed) -> int:
    score, modifier = adnd.score_and_modifier(adnd.Morale(inputs), Working(""))
    return score - modifier


PERCENTILE = MoraleRules(
    calculator="adnd.morale",
    dice=Dice(1, adnd.Morale.roll.sides),
    high_is_good=False,
    fields={
        name: adnd.Morale.fields[name]
        for name in ("trigger", "outnumbered", "modifier", *adnd.ADDED.labels())
    },
    inputs=_adnd_inputs,
    stands_on=_adnd_stands_on,
    outcome=lambda inputs, roll: adnd.morale_outcome(roll - _adnd_stands_on(inputs)),
    effects={
        "falls-back": _through_next_round("falling back"),
        "retreats": Effect("fled"),
        "flees": Effect("fled"),
        "surrenders": Effect("surrendered"),
    },
)
