"""Who is in the fight, and what their sheets say."""

from typing import Any

from calculators.adnd.segments import Segments
from calculators.core.errors import InputError
from calculators.core.fields import (
    ABILITY_SCORES,
    ARMOUR_CLASSES,
    MODIFIERS,
    THAC0S,
    Choice,
    Field,
    Flag,
    HitDiceField,
    Number,
    StrengthField,
)
from calculators.core.sheets import Sheet
from calculators.play.act import Act, Moves
from calculators.play.events import Happened, who
from calculators.play.model import MOST_CREATURES, Combatant, Creature, Loss, Side
from calculators.play.names import checked_name, name_and_count, numbered
from calculators.stats.attacks import AttacksField
from calculators.stats.classes import ClassField
from calculators.swords.missiles import WEAPONS

SHEET: dict[str, Field[Any]] = {
    "ac": Number("Armour class", None, ARMOUR_CLASSES),
    "shield": Flag("Has a shield"),
    "no_helmet": Flag("No helmet"),
    "class": ClassField(),
    "hd": HitDiceField(),
    "thac0": Number("THAC0", None, THAC0S),
    "bonus": Number("Combat bonus", None, MODIFIERS),
    "strength": StrengthField(),
    "dexterity": Number("Dexterity", None, ABILITY_SCORES),
    "attacks": AttacksField(),
    "attacks_a_round": Number("Attacks a round", 1, Segments.attacks.limits),
    "shoots": Flag("Shoots"),
    "split_move": Flag("Split move"),
    "melee_spells": Flag("Spells meant for melee"),
    "routine": Flag("Attacks made together"),
    "missile_weapon": Choice("Missile weapon", "none", {"none": "None"} | WEAPONS),
    "checks_morale": Flag("Checks morale"),
}


def with_figure(sheet: Sheet, name: str, text: str) -> Sheet:
    """Blank text takes a figure off the sheet."""
    value = SHEET[name].read(text)
    if name == "class":
        character_class, level = value or (None, None)
        return sheet._replace(character_class=character_class, level=level)
    if name == "hd":
        value = value.text if text.strip() else None
    return sheet._replace(**{name: value})


def enlist(act: Act[Any], sheet: Sheet, side: Side, count: int) -> Combatant[Any]:
    fight = act.fight
    if not count:
        raise InputError("Name: a group needs at least 1 creature.", "name")
    total = fight.head_count() + count
    if total > MOST_CREATURES:
        cause = f"that would make {total} creatures, and a fight holds {MOST_CREATURES} at most"
        raise InputError(f"Name: {cause}.", "name")
    name = numbered(sheet.name, (each.sheet.name for each in fight.combatants))
    creatures = [Creature() for _ in range(count)]
    each = Combatant(act.new_id(), side, sheet._replace(name=name), creatures, act.sequence.turn())
    fight.combatants.append(each)
    if fight.round:
        act.tell(Happened(who(each), "joined"))
    return each


def rename(act: Act[Any], each: Combatant[Any], name: str) -> None:
    others = (one.sheet.name for one in act.fight.combatants if one is not each)
    each.sheet = each.sheet._replace(name=numbered(name, others))


def make_ready(act: Act[Any]) -> None:
    if act.fight.round:
        act.sequence.ready(act)


def _add(act: Act[Any]) -> None:
    name, count = name_and_count(str(act.action.get("name", "")))
    enlist(act, Sheet(name), act.side(), count)
    make_ready(act)


def _remove(act: Act[Any]) -> None:
    """Clearing away the fallen does not bring them back; removing the living mends a slip."""
    each = act.combatant()
    act.fight.combatants.remove(each)
    if not act.fight.is_setting_up:
        act.fight.camp(each.side).nerve.removed += tuple(
            Loss(one.out, "leader" in one.marks) for one in each.creatures if one.out
        )


def _rename(act: Act[Any]) -> None:
    rename(act, act.combatant(), checked_name(act.text))


def _change_side(act: Act[Any]) -> None:
    act.combatant().side = act.side()
    make_ready(act)


def _note_figure(act: Act[Any]) -> None:
    each = act.combatant()
    each.sheet = with_figure(each.sheet, act.one_of("field", SHEET), act.text)


MOVES: Moves = {
    "add": _add,
    "remove": _remove,
    "rename": _rename,
    "side": _change_side,
    "sheet": _note_figure,
}
