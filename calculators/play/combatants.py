"""Adding combatants, and everything that can be noted about one."""

import re

from calculators.adnd.segments import Segments
from calculators.core.errors import InputError
from calculators.core.fields import (
    ABILITY_SCORES,
    COUNTS,
    HIT_POINTS,
    HitDiceField,
    ListOf,
    Number,
)
from calculators.play.act import Act, checked_name, handles, out_of_date
from calculators.play.odnd_round import drop_prone
from calculators.play.rounds import make_ready, procedure
from calculators.play.state import (
    MOST_CREATURES,
    Combatant,
    Side,
    head_count,
    new_combatant,
    set_mark,
)
from calculators.play.steps import MARK_NAMES
from calculators.play.swords_round import engage
from calculators.play.wounds import set_hit_points, wound
from calculators.swords.missiles import WEAPONS

HIT_DICE = HitDiceField()
_DEXTERITY = Number("Dexterity", None, ABILITY_SCORES)
_HP_NOW = Number("Hit points", None, (0, HIT_POINTS[1]))
_HP_EACH = ListOf[int](Number("Hit points", 1, HIT_POINTS), longest=4 * MOST_CREATURES)
_DAMAGE = Number("Damage", 0, COUNTS)


def name_and_count(text: str) -> tuple[str, int]:
    """ "Orc ×8" and "Orc x8" are groups; "Rex8" and "Guard 2" are names."""
    name = " ".join(text.split())
    group = re.search(r"(?: [xXｘхХ]| ?[×*✕✖]) ?(\d{1,99})$", name)
    if not group or not group.start():
        return checked_name(name), 1
    return checked_name(name[: group.start()]), int(group[1])


def enlist(act: Act, name: str, side: Side, count: int) -> Combatant:
    if not count:
        raise InputError("Name: a group needs at least 1 creature.", "name")
    total = head_count(act.fight) + count
    if total > MOST_CREATURES:
        cause = f"that would make {total} creatures, and a fight holds {MOST_CREATURES} at most"
        raise InputError(f"Name: {cause}.", "name")
    combatant = new_combatant(act.new_id(), name, side, count)
    act.fight["combatants"].append(combatant)
    make_ready(act.fight, act.roll)
    return combatant


@handles("add")
def add(act: Act) -> None:
    """Until the referee has touched the choice of side, a group is taken for foes."""
    name, count = name_and_count(str(act.action.get("name", "")))
    guess = count > 1 and act.action.get("chosen") is False
    enlist(act, name, "foe" if guess else act.side(), count)


@handles("remove")
def remove(act: Act) -> None:
    act.fight["combatants"].remove(act.combatant())


@handles("rename")
def rename(act: Act) -> None:
    act.combatant()["name"] = checked_name(act.text)


@handles("side")
def change_side(act: Act) -> None:
    act.combatant()["side"] = act.side()
    make_ready(act.fight, act.roll)


@handles("mark")
def mark(act: Act) -> None:
    combatant, on = act.combatant(), bool(act.action.get("on"))
    chosen = act.one_of("mark", MARK_NAMES)
    set_mark(combatant, chosen, on)
    if chosen == "engaged" and on and act.fight["sequence"] == "swords":
        engage(act.fight, combatant)
    elif chosen == "rolling" and act.fight["sequence"] == "odnd":
        drop_prone(act.fight, combatant)


@handles("dexterity")
def dexterity(act: Act) -> None:
    act.combatant()["dexterity"] = act.read(_DEXTERITY)


@handles("hit-dice")
def hit_dice(act: Act) -> None:
    act.combatant()["hit_dice"] = HIT_DICE.respell(act.text)


@handles("attacks")
def attacks(act: Act) -> None:
    act.combatant()["attacks"] = act.read(Segments.attacks)


@handles("weapon")
def weapon(act: Act) -> None:
    act.combatant()["weapon"] = act.one_of("value", ("", *WEAPONS))


@handles("hurt")
def hurt(act: Act) -> None:
    combatant, on_hurt = act.combatant(), procedure(act.fight).hurt
    if on_hurt:
        on_hurt(act.fight, combatant)


@handles("damage")
def damage(act: Act) -> None:
    if points := act.read(_DAMAGE):
        wound(act.creature(), points)
        hurt(act)


@handles("hp")
def hit_points_now(act: Act) -> None:
    creature, hp = act.creature(), act.read(_HP_NOW)
    if hp is not None and hp < (creature["hp"] or 0):
        hurt(act)
    set_hit_points(creature, hp)


@handles("full-hp")
def full_hit_points(act: Act) -> None:
    """One figure for all, or one for each; none stops the count. Wounds already taken stay."""
    creatures, figures = act.combatant()["creatures"], act.read(_HP_EACH)
    if len(figures) not in (0, 1, len(creatures)):
        raise _HP_EACH.error(f"there are {len(figures)} figures. Use 1, or {len(creatures)}")
    for at, creature in enumerate(creatures):
        full = figures[at % len(figures)] if figures else None
        taken = (creature["max_hp"] or 0) - (creature["hp"] or 0)
        creature["max_hp"] = full
        set_hit_points(creature, None if full is None else min(max(full - taken, 0), full))


@handles("out")
def take_out(act: Act) -> None:
    """Down, fled, or ("") back up. With no creature named, a group loses its last one standing."""
    if act.action.get("how") not in ("down", "fled", ""):
        raise out_of_date()
    how = act.action["how"]
    if "creature" in act.action:
        act.creature()["out"] = how
    elif up := [each for each in act.combatant()["creatures"] if not each["out"]]:
        up[-1]["out"] = how
