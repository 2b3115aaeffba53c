"""One die for each side, typed or rolled."""

from collections.abc import Callable
from typing import Any

from calculators.core.fields import Die
from calculators.play.act import Act
from calculators.play.events import InitiativeRolled
from calculators.play.model import SIDES, Fight, Side


def rolled(fight: Fight[Any]) -> tuple[int, int] | None:
    party, foe = fight.party.initiative, fight.foe.initiative
    return (party, foe) if party and foe else None


def _tell(act: Act[Any]) -> None:
    if dice := rolled(act.fight):
        act.tell(InitiativeRolled(*dice))


def type_die(act: Act[Any], sides: int) -> None:
    act.fight.camp(act.side()).initiative = act.read(Die("Initiative", sides))
    _tell(act)


def roll_missing(act: Act[Any], sides: int) -> None:
    if not rolled(act.fight):
        for camp in (act.fight.party, act.fight.foe):
            camp.initiative = camp.initiative or act.roll(sides)
        _tell(act)


def winner(fight: Fight[Any], rule: Callable[[int, int], str | None]) -> Side | None:
    """None until both dice are in, and on a tie."""
    dice = rolled(fight)
    return next((side for side in SIDES if dice and side == rule(*dice)), None)
