"""Hit points, and leaving the fight."""

from typing import Any, Literal

from calculators.core import spelling
from calculators.core.fields import COUNTS, HIT_POINTS, ListOf, Number
from calculators.core.hit_dice import roll_hit_points
from calculators.play.act import Act, Moves
from calculators.play.events import HitPointsChanged, HitPointsRolled, WentOut, some_of, who
from calculators.play.model import MOST_CREATURES, Combatant, Out

_EITHER_WAY = (-COUNTS[1], COUNTS[1])
_BOXES = {
    "damage": Number("Damage", None, _EITHER_WAY),
    "heal": Number("Heal", None, _EITHER_WAY),
    "hp": Number("Hit points", None, _EITHER_WAY),
}


class _Full(Number[None]):
    """In a list, "?" is a creature whose hit points are not yet counted."""

    def parse(self, text: str) -> Any:
        return None if text == "?" else super().parse(text)


_FULL = ListOf[int | None](_Full("Full hit points", None, HIT_POINTS), longest=4 * MOST_CREATURES)


def take_out(act: Act[Any], each: Combatant[Any], places: list[int], out: Out) -> None:
    """With "" they are back in the fight."""
    changed = [place for place in places if each.creatures[place].out != out]
    for place in changed:
        each.creatures[place].out, each.creatures[place].just_fell = out, bool(out)
    if changed:
        act.tell(WentOut(some_of(each, changed), out))


def _fall_or_rise(act: Act[Any], each: Combatant[Any], place: int, had: int | None) -> None:
    """Only crossing 0 counts, so that the referee's own Down, on or off, stands."""
    creature = each.creatures[place]
    if creature.hp is None:
        return
    if creature.hp <= 0 and (had is None or had > 0) and not creature.out:
        take_out(act, each, [place], "down")
    elif creature.hp > 0 and had is not None and had <= 0 and creature.out in ("down", "absent"):
        take_out(act, each, [place], "")


def _count_hit_points(act: Act[Any], each: Combatant[Any], place: int) -> None:
    creature, hd = each.creatures[place], each.sheet.hit_dice
    if creature.full is None and hd:
        creature.full = min(roll_hit_points(hd, act.sequence.hit_die, act.roll), HIT_POINTS[1])
        creature.rolled = True
        act.tell(HitPointsRolled(who(each, place), creature.full))


def _change(
    act: Act[Any],
    each: Combatant[Any],
    place: int,
    how: Literal["wounded", "healed", "corrected"],
    wounds: int,
    had: int | None,
) -> None:
    creature = each.creatures[place]
    points, creature.wounds = abs(wounds - creature.wounds), wounds
    act.tell(HitPointsChanged(who(each, place), how, points, creature.hp, creature.full))
    _fall_or_rise(act, each, place, had)


def wound(act: Act[Any], each: Combatant[Any], place: int, damage: int) -> None:
    creature = each.creatures[place]
    had = creature.hp
    _count_hit_points(act, each, place)
    _change(act, each, place, "wounded", creature.wounds + damage, had)
    act.sequence.hurt(act, each)


def _type_hit_points(act: Act[Any]) -> None:
    """In any box, +3 heals and −3 wounds. A blank box changes nothing."""
    each, place, box = act.combatant(), act.place(), act.action["do"]
    creature, figure = each.creatures[place], act.read(_BOXES[box])
    if figure is None:
        return
    box = {"+": "heal", "-": "damage"}.get(spelling.tidy(act.text)[0], box)
    if box == "damage" and figure:
        wound(act, each, place, abs(figure))
    elif box == "heal" and figure:
        _change(act, each, place, "healed", max(creature.wounds - figure, 0), creature.hp)
    elif box == "hp" and figure != creature.hp:
        # A figure typed over another mends the record: it is no blow, and loses no spell.
        if creature.full is None or figure > creature.full:
            full = "not known" if creature.full is None else creature.full
            raise _BOXES[box].error(f"full hit points are {full}. Change those first to go higher")
        _change(act, each, place, "corrected", creature.full - figure, creature.hp)


def _full_hit_points(act: Act[Any]) -> None:
    """One figure for all, or one for each; none stops the count. Wounds already taken stay."""
    each, figures = act.combatant(), act.read(_FULL)
    places = [act.place()] if "place" in act.action else range(len(each.creatures))
    if len(figures) not in (0, 1, len(places)):
        accepts = f"1, or {len(places)}" if len(places) > 1 else "1"
        raise _FULL.error(f"there are {len(figures)} figures. Use {accepts}")
    for at, place in enumerate(places):
        creature, full = each.creatures[place], figures[at % len(figures)] if figures else None
        if full != creature.full:
            had, creature.full, creature.rolled = creature.hp, full, False
            _fall_or_rise(act, each, place, had)


def _roll_full(act: Act[Any]) -> None:
    each = act.combatant()
    for place in each.up:
        if each.creatures[place].full is None:
            _count_hit_points(act, each, place)
            _fall_or_rise(act, each, place, None)


def _go_out(act: Act[Any]) -> None:
    """With no creature named, a group loses its last one standing."""
    each = act.combatant()
    outs: tuple[Out, ...] = ("down", "fled", "surrendered", "")
    places = [act.place()] if "place" in act.action else each.up[-1:]
    take_out(act, each, places, act.one_of("how", outs))


MOVES: Moves = dict.fromkeys(_BOXES, _type_hit_points) | {
    "full-hp": _full_hit_points,
    "roll-hp": _roll_full,
    "out": _go_out,
}
