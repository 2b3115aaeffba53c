"""The retainers: their loyalty and morale come from the calculators of those names."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from calculators.adnd import loyalty_tables
from calculators.adnd.charisma import CHARISMA
from calculators.adnd.loyalty import Loyalty, loyalty_and_morale
from calculators.adnd.morale import ADDED, BATTLE, Morale, roll_modifier
from calculators.core.catalog import find
from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.core.odds import at_most
from calculators.core.working import Working
from calculators.play import combatants
from calculators.play.act import Act, Moves
from calculators.play.checks import made_check
from calculators.play.events import SheetRead
from calculators.play.figures import has_figures
from calculators.play.model import MOST_RETAINERS, Check, Fight, Retainer, Roster, Typed, typed
from calculators.play.names import numbered, typed_sheets

Fields = dict[str, Field[Any]]


def _of(fields: Fields, *names: str) -> Fields:
    return {name: fields[name] for name in names}


LIEGE = _of(Loyalty.fields, "charisma", "liege_alignment")
GROUP = _of(Loyalty.fields, "group_alignment")
SITUATION = _of(Loyalty.fields, "test", "liege", *loyalty_tables.BATTLE.labels())
SHARED = {
    "loyalty": LIEGE | GROUP | SITUATION,
    "morale": _of(Morale.fields, "trigger", *BATTLE.labels(), *ADDED.labels(), "dmg_values"),
}
OWN = {
    name: field
    for name, field in Loyalty.fields.items()
    if name not in SHARED["loyalty"] and not field.is_dice
}


# Where the house has chosen the book's values, the tools use them and offer no switch.
BY_THE_BOOK = "dmg_values" in find("adnd.morale").starts


def morale_situation(roster: Roster) -> Typed:
    return roster.morale | typed({"dmg_values": BY_THE_BOOK})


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


def _loyalty_inputs(roster: Roster, retainer: Retainer) -> Typed:
    liege = roster.liege_of(retainer)
    if not liege:
        return roster.loyalty | retainer.inputs
    shared = {name: text for name, text in roster.loyalty.items() if name not in LIEGE}
    own = {"charisma": liege.sheet.charisma, "liege_alignment": liege.sheet.alignment}
    return shared | typed({**own, "liege": liege.as_liege or None}) | retainer.inputs


def standing_of(roster: Roster, retainer: Retainer) -> Standing:
    return _standing(
        tuple(_loyalty_inputs(roster, retainer).items()), tuple(morale_situation(roster).items())
    )


def as_morale_inputs(roster: Roster, retainer: Retainer) -> dict[str, object]:
    return {"who": "retainer", "score": Morale.score.nearest(standing_of(roster, retainer).morale)}


def retainer_check(roster: Roster, retainer: Retainer, kind: str, roll: int) -> Check:
    if kind == "loyalty":
        return made_check("adnd.loyalty", _loyalty_inputs(roster, retainer), roll)
    inputs = typed(as_morale_inputs(roster, retainer)) | morale_situation(roster)
    return made_check("adnd.morale", inputs, roll)


class Henchmen(NamedTuple):
    hired: int
    charisma: int
    allowed: int


def is_henchman(retainer: Retainer) -> bool:
    return retainer.inputs.get("enlistment") == loyalty_tables.HENCHMAN["enlistment"]


def henchmen(roster: Roster, retainers: list[Retainer]) -> Henchmen:
    """Of one liege's retainers."""
    charisma = Loyalty(_loyalty_inputs(roster, retainers[0])).charisma
    return Henchmen(
        sum(map(is_henchman, retainers)), charisma, CHARISMA.at(charisma).value.henchmen
    )


def outside_the_fight(fight: Fight[Any], roster: Roster) -> list[Retainer]:
    joined = {each.retainer for each in fight.combatants}
    return [each for each in roster.retainers if each.id not in joined]


def _retainer(act: Act[Any]) -> Retainer:
    return act.pick("id", {each.id: each for each in act.roster.retainers})


def _likely_liege(roster: Roster) -> int | None:
    """The last retainer's; for the first, a saved character, unless a liege has been described."""
    if roster.retainers:
        return roster.retainers[-1].liege
    described = roster.loyalty.keys() & LIEGE.keys()
    return roster.characters[0].id if roster.characters and not described else None


def _hire(act: Act[Any]) -> None:
    """Each of a group has a loyalty of their own, so each is a retainer."""
    roster = act.roster
    for sheet in typed_sheets(str(act.action.get("name", ""))):
        for one in combatants.people(sheet, act.roll):
            if len(roster.retainers) >= MOST_RETAINERS:
                cause = f"that would make more than {MOST_RETAINERS} retainers, which is the limit"
                raise InputError(f"Name: {cause}.", "name")
            name = numbered(sheet.name, (each.name for each in roster.retainers))
            retainer = Retainer(act.new_id(), name, typed({"alignment": sheet.alignment}))
            retainer.liege = _likely_liege(roster)
            retainer.figures = one._replace(name="")
            roster.retainers.append(retainer)
        if has_figures(sheet):
            act.tell(SheetRead(sheet))


def _choose_liege(act: Act[Any]) -> None:
    lieges = {str(each.id): each.id for each in act.roster.characters}
    _retainer(act).liege = act.pick("value", {"": None, **lieges})


def _make_henchman(act: Act[Any]) -> None:
    retainer = _retainer(act)
    others = {
        name: text
        for name, text in retainer.inputs.items()
        if loyalty_tables.HENCHMAN.get(name) != text
    }
    retainer.inputs = others | loyalty_tables.HENCHMAN if act.on else others


def _dismiss(act: Act[Any]) -> None:
    act.roster.retainers.remove(_retainer(act))


def _clear_situation(act: Act[Any]) -> None:
    roster = act.roster
    roster.loyalty = {name: text for name, text in roster.loyalty.items() if name not in SITUATION}
    roster.morale = {}
    if any(each.as_liege for each in roster.characters):
        roster.characters = tuple(each._replace(as_liege="") for each in roster.characters)


def _check(act: Act[Any]) -> None:
    retainer, kind = _retainer(act), act.one_of("kind", SHARED)
    if roll := act.typed_or_rolled(Loyalty.roll):
        retainer.check = retainer_check(act.roster, retainer, kind, roll)


def join(act: Act[Any]) -> None:
    """One retainer, or all of them."""
    for retainer in outside_the_fight(act.fight, act.roster):
        if act.action.get("id", retainer.id) == retainer.id:
            combatants.enlist(act, retainer.sheet, "party").retainer = retainer.id
    combatants.make_ready(act)


MOVES: Moves = {
    "hire": _hire,
    "dismiss": _dismiss,
    "liege": _choose_liege,
    "henchman": _make_henchman,
    "retainer-input": lambda act: act.note(_retainer(act).inputs, OWN),
    "loyalty-input": lambda act: act.note(act.roster.loyalty, SHARED["loyalty"]),
    "morale-input": lambda act: act.note(act.roster.morale, SHARED["morale"]),
    "clear-situation": _clear_situation,
    "check": _check,
    "join": join,
}
