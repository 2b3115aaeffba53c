"""Losing a spell, and spells that are declared for the round and land in it."""

from dataclasses import dataclass
from typing import Any

from calculators.play.act import Act, Moves
from calculators.play.events import Happened, who
from calculators.play.model import Combatant, Turn


@dataclass
class CastingTurn(Turn):
    casting: bool = False


def lose(act: Act[Any], caster: Combatant[Any]) -> None:
    if caster.turn.broken_at is None:
        caster.turn.broken_at = act.fight.at
        act.tell(Happened(who(caster), "spell-lost"))


def keep(act: Act[Any], caster: Combatant[Any]) -> None:
    if caster.turn.broken_at is not None:
        caster.turn.broken_at = None
        act.tell(Happened(who(caster), "spell-kept"))


def overrule(act: Act[Any]) -> None:
    """For a blow that the tracker did not see, or one that came too late to matter."""
    (lose if act.on else keep)(act, act.combatant())


def is_casting(caster: Combatant[Any]) -> bool:
    return bool(caster.turn.casting) and caster.turn.broken_at is None


def interrupt(act: Act[Any], caster: Combatant[Any]) -> None:
    if is_casting(caster):
        lose(act, caster)


def tell_those_cast(act: Act[Any]) -> None:
    for each in filter(is_casting, act.fight.standing()):
        act.tell(Happened(who(each), "spell-cast"))


def _declare(act: Act[CastingTurn]) -> None:
    turn = act.combatant().turn
    turn.casting, turn.broken_at = act.on, None


DECLARED: Moves = {"cast": _declare, "lose-spell": overrule}
