"""The retainers: their loyalty and morale come from the calculators of those names."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from calculators.adnd import loyalty_tables
from calculators.adnd.charisma import CHARISMA
from calculators.adnd.loyalty import Loyalty, loyalty_and_morale
from calculators.adnd.morale import BATTLE, Morale, roll_modifier
from calculators.core.answers import Link
from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.core.odds import at_most
from calculators.core.working import Working
from calculators.play.act import Act, checked_name, handles
from calculators.play.combatants import enlist
from calculators.play.state import MOST_RETAINERS, Fight, Retainer, Roster, Typed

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

    @property
    def morale_words(self) -> str:
        if self.holds in (0, 1):
            return "sure to hold" if self.holds else "sure to break"
        if self.holds * 2 == 1:
            return "even odds"
        return "likely to hold" if self.holds * 2 > 1 else "likely to break"


@lru_cache(MOST_RETAINERS)
def _standing(
    loyalty: tuple[tuple[str, str], ...], battle: tuple[tuple[str, str], ...]
) -> Standing:
    score, morale = loyalty_and_morale(Loyalty(dict(loyalty)), Working(""))
    holds = at_most(morale - roll_modifier(Morale(dict(battle)), Working("")), 100)
    return Standing(score, loyalty_tables.IN_WORDS.at(score).value, morale, holds)


def standing_of(roster: Roster, retainer: Retainer) -> Standing:
    loyalty = roster["loyalty"] | retainer["inputs"]
    return _standing(tuple(loyalty.items()), tuple(roster["morale"].items()))


def as_morale_inputs(roster: Roster, retainer: Retainer) -> dict[str, object]:
    return {"who": "retainer", "score": Morale.score.nearest(standing_of(roster, retainer).morale)}


def check_link(roster: Roster, retainer: Retainer, kind: str, roll: int | None) -> Link:
    """The calculator that makes a retainer's check, with all its inputs."""
    if kind == "loyalty":
        return Link(
            "Working", "adnd.loyalty", roster["loyalty"] | retainer["inputs"] | {"roll": roll}
        )
    inputs = as_morale_inputs(roster, retainer) | roster["morale"] | {"roll": roll}
    return Link("Working", "adnd.morale", inputs)


def henchmen_warning(roster: Roster) -> str:
    charisma = Loyalty(roster["loyalty"]).charisma
    most = CHARISMA.at(charisma).value.henchmen
    count = sum(each["inputs"].get("enlistment") == "henchman" for each in roster["retainers"])
    if count <= most:
        return ""
    return f"Too many henchmen: there are {count}, and Charisma {charisma} allows {most}."


def _note(act: Act, typed: Typed, fields: Fields) -> None:
    field = act.pick("field", fields)
    typed[field.name] = field.respell(act.text)
    if not typed[field.name]:
        del typed[field.name]


@handles("hire")
def hire(act: Act) -> None:
    name, retainers = checked_name(str(act.action.get("name", ""))), act.roster["retainers"]
    if len(retainers) >= MOST_RETAINERS:
        raise InputError(f"Name: the roster is full, at {MOST_RETAINERS} retainers.", "name")
    retainers.append({"id": act.new_id(), "name": name, "inputs": {}, "check": None})


@handles("dismiss")
def dismiss(act: Act) -> None:
    act.roster["retainers"].remove(act.retainer())


@handles("rename-retainer")
def rename(act: Act) -> None:
    retainer = act.retainer()
    retainer["name"] = checked_name(act.text)
    for each in act.fight["combatants"]:
        if each["retainer"] == retainer["id"]:
            each["name"] = retainer["name"]


@handles("retainer-input")
def retainer_input(act: Act) -> None:
    _note(act, act.retainer()["inputs"], OWN)


@handles("loyalty-input")
def loyalty_input(act: Act) -> None:
    _note(act, act.roster["loyalty"], SHARED["loyalty"])


@handles("morale-input")
def morale_input(act: Act) -> None:
    _note(act, act.roster["morale"], SHARED["morale"])


@handles("clear-situation")
def clear_situation(act: Act) -> None:
    roster = act.roster
    roster["loyalty"] = {
        name: text for name, text in roster["loyalty"].items() if name not in SITUATION
    }
    roster["morale"] = {}


@handles("check")
def check(act: Act) -> None:
    retainer = act.retainer()
    if roll := act.typed_or_rolled(Loyalty.roll):
        retainer["check"] = {"kind": act.one_of("kind", ("loyalty", "morale")), "roll": roll}


def outside_the_fight(fight: Fight, roster: Roster) -> list[Retainer]:
    joined = {each["retainer"] for each in fight["combatants"]}
    return [each for each in roster["retainers"] if each["id"] not in joined]


@handles("join")
def join(act: Act) -> None:
    """One retainer, or all of them."""
    for retainer in outside_the_fight(act.fight, act.roster):
        if act.action.get("id", retainer["id"]) == retainer["id"]:
            enlist(act, retainer["name"], "party", 1)["retainer"] = retainer["id"]
