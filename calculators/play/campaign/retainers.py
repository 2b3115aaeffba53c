"""The retainers: their loyalty and morale come from the calculators of those names."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from calculators.adnd import loyalty_tables
from calculators.adnd.charisma import CHARISMA
from calculators.adnd.loyalty import Loyalty, loyalty_and_morale
from calculators.adnd.morale import BATTLE, Morale, roll_modifier
from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.core.odds import at_most
from calculators.core.sheets import Sheet
from calculators.core.working import Working
from calculators.play import combatants
from calculators.play.act import Act, Moves
from calculators.play.checks import made_check
from calculators.play.model import MOST_RETAINERS, Check, Fight, Retainer, Roster, typed
from calculators.play.names import checked_name, numbered

Fields = dict[str, Field[Any]]


def _of(fields: Fields, *names: str) -> Fields:
    return {name: fields[name] for name in names}


LIEGE = _of(Loyalty.fields, "charisma", "liege_alignment")
GROUP = _of(Loyalty.fields, "group_alignment")
SITUATION = _of(Loyalty.fields, "test", "liege", *loyalty_tables.BATTLE.labels())
SHARED = {
    "loyalty": LIEGE | GROUP | SITUATION,
    "morale": _of(Morale.fields, "trigger", *BATTLE.labels(), "dmg_values"),
}
OWN = {
    name: field
    for name, field in Loyalty.fields.items()
    if name not in SHARED["loyalty"] and not field.is_dice
}


class Standing(NamedTuple):
    loyalty: int
    loyalty_words: str
    morale: int
    holds: Fraction  # In the battle as it stands.


@lru_cache(MOST_RETAINERS)
def _standing(
    loyalty: tuple[tuple[str, str], ...], battle: tuple[tuple[str, str], ...]
) -> Standing:
    score, morale = loyalty_and_morale(Loyalty(dict(loyalty)), Working(""))
    holds = at_most(morale - roll_modifier(Morale(dict(battle)), Working("")), 100)
    return Standing(score, loyalty_tables.IN_WORDS.at(score).value, morale, holds)


def standing_of(roster: Roster, retainer: Retainer) -> Standing:
    loyalty = roster.loyalty | retainer.inputs
    return _standing(tuple(loyalty.items()), tuple(roster.morale.items()))


def as_morale_inputs(roster: Roster, retainer: Retainer) -> dict[str, object]:
    return {"who": "retainer", "score": Morale.score.nearest(standing_of(roster, retainer).morale)}


def retainer_check(roster: Roster, retainer: Retainer, kind: str, roll: int) -> Check:
    if kind == "loyalty":
        return made_check("adnd.loyalty", roster.loyalty | retainer.inputs, roll)
    inputs = typed(as_morale_inputs(roster, retainer)) | roster.morale
    return made_check("adnd.morale", inputs, roll)


class Henchmen(NamedTuple):
    hired: int
    charisma: int
    allowed: int


def henchmen(roster: Roster) -> Henchmen:
    charisma = Loyalty(roster.loyalty).charisma
    hired = sum(each.inputs.get("enlistment") == "henchman" for each in roster.retainers)
    return Henchmen(hired, charisma, CHARISMA.at(charisma).value.henchmen)


def outside_the_fight(fight: Fight[Any], roster: Roster) -> list[Retainer]:
    joined = {each.retainer for each in fight.combatants}
    return [each for each in roster.retainers if each.id not in joined]


def _retainer(act: Act[Any]) -> Retainer:
    return act.pick("id", {each.id: each for each in act.roster.retainers})


def _own_name(act: Act[Any], text: str, id: int | None) -> str:
    others = (each.name for each in act.roster.retainers if each.id != id)
    return numbered(checked_name(text), others)


def _hire(act: Act[Any]) -> None:
    name = _own_name(act, str(act.action.get("name", "")), None)
    if len(act.roster.retainers) >= MOST_RETAINERS:
        raise InputError(f"Name: the roster is full, at {MOST_RETAINERS} retainers.", "name")
    act.roster.retainers.append(Retainer(act.new_id(), name))


def _dismiss(act: Act[Any]) -> None:
    act.roster.retainers.remove(_retainer(act))


def _rename(act: Act[Any]) -> None:
    retainer = _retainer(act)
    retainer.name = _own_name(act, act.text, retainer.id)
    for each in act.fight.combatants:
        if each.retainer == retainer.id:
            combatants.rename(act, each, retainer.name)


def _clear_situation(act: Act[Any]) -> None:
    roster = act.roster
    roster.loyalty = {name: text for name, text in roster.loyalty.items() if name not in SITUATION}
    roster.morale = {}


def _check(act: Act[Any]) -> None:
    retainer, kind = _retainer(act), act.one_of("kind", SHARED)
    if roll := act.typed_or_rolled(Loyalty.roll):
        retainer.check = retainer_check(act.roster, retainer, kind, roll)


def _join(act: Act[Any]) -> None:
    """One retainer, or all of them."""
    for retainer in outside_the_fight(act.fight, act.roster):
        if act.action.get("id", retainer.id) == retainer.id:
            combatants.enlist(act, Sheet(retainer.name), "party", 1).retainer = retainer.id
    combatants.make_ready(act)


MOVES: Moves = {
    "hire": _hire,
    "dismiss": _dismiss,
    "rename-retainer": _rename,
    "retainer-input": lambda act: act.note(_retainer(act).inputs, OWN),
    "loyalty-input": lambda act: act.note(act.roster.loyalty, SHARED["loyalty"]),
    "morale-input": lambda act: act.note(act.roster.morale, SHARED["morale"]),
    "clear-situation": _clear_situation,
    "check": _check,
    "join": _join,
}
