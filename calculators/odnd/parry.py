"""Parrying, with its risk of being disarmed and its chance of a counterattack."""

from calculators.core.answers import Link, Result
from calculators.core.attack import needs_words
from calculators.core.blows import D20
from calculators.core.catalog import calculator
from calculators.core.fields import Die, Flag, Number
from calculators.core.inputs import Inputs
from calculators.core.odds import at_least, odds_bars, odds_of
from calculators.core.words import percent, signed
from calculators.core.working import Working
from calculators.odnd.combat_bonus import ROLL_RULE

PAGE = "odnd/parry/"
RULE = PAGE + "#parrying"

PENALTY = 4
COUNTER_BONUS = 3

_NAMES = {"hit": "Hit", "disarm": "Defender disarmed", "counter": "Counterattack", "miss": "Miss"}
_THEN = {
    "hit": "The blow gets through. Roll its damage.",
    "disarm": "No damage, but the defender loses the weapon that parried.",
    "counter": f"The defender may strike back once, right now, at {signed(COUNTER_BONUS)}.",
    "miss": "Nothing more happens. Go on to the next attacker.",
    None: "Roll the attack. Only a heavier weapon can disarm, or leave itself open to a counter.",
}


def roll_needed_against_parry(needed: int) -> int:
    """A parry never turns a possible hit into an impossible one."""
    return max(needed, min(needed + PENALTY, D20))


def parry_outcome(roll: int, needed: int, attacker_heavier: bool) -> str:
    """`needed` is the roll needed before the parry."""
    if roll >= roll_needed_against_parry(needed):
        return "hit"
    if not attacker_heavier:
        return "miss"
    return "disarm" if roll >= needed else "counter"


class Parry(Inputs):
    needs = Number("Needed before the parry", 10, (-20, 40))
    roll = Die("Attacker's d20", D20)
    attacker_heavier = Flag("Attacker's weapon is heavier")

    def outcome(self, roll: int) -> str:
        return parry_outcome(roll, self.needs, self.attacker_heavier)


def link(needs: int, roll: int | None, parried: bool) -> Link:
    """Past the form's limits every roll comes to the same, so the nearest limit will do."""
    label = "Disarm or counter?" if parried else "If the target parries"
    return Link(label, "odnd.parry", {"needs": Parry.needs.nearest(needs), "roll": roll})


@calculator("Parrying", PAGE, Parry)
def parry(given: Parry) -> Result:
    work = Working(PAGE)
    work.start("Needed before the parry", given.needs, ROLL_RULE)
    penalty = roll_needed_against_parry(given.needs) - given.needs
    work.add("Parry", penalty, RULE)
    if penalty < PENALTY:
        work.say(f"A parry cannot push the roll needed past {D20}", RULE)
    needs = work.total("Needed on d20", RULE)
    if given.attacker_heavier:
        work.say("A miss caused by the parry alone disarms the defender", "#disarm-and-counter")
        work.say("A roll that would have missed anyway allows a counter", "#disarm-and-counter")

    odds = odds_of(given.outcome, D20)
    outcome = None if given.roll is None else given.outcome(given.roll)
    attacker = f"{needs_words(needs).capitalize()} · {percent(at_least(needs, D20))}"
    counters = given.attacker_heavier and outcome in (None, "counter")
    return Result(
        {"odds": odds, "outcome": outcome},
        _NAMES[outcome] if outcome else attacker,
        f"Rolled {given.roll}. {attacker}" if outcome else "For the attacker, against the parry",
        work,
        _THEN[outcome],
        [Link("Roll the counterattack", "odnd.to-hit", {"counter": True})]
        if counters
        else [Link("Next attack", "odnd.to-hit")],
        [odds_bars(odds, _NAMES, outcome)],
    )
