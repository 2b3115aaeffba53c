"""What each attack does on each face of the d20. The tracker is asked once, and it is kept."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from calculators.core.blows import D20, Blow
from calculators.core.sheets import Attack, Sheet
from calculators.core.working import Working
from calculators.play.attacks.aiming import likely_weapon
from calculators.play.attacks.bout import Bout
from calculators.play.model import Attempt, Combatant, Fight
from calculators.play.sequences import SEQUENCES

Hit = tuple[tuple[int, ...], Callable[[int], int]]  # Each die's sides, and their total as damage.
Faces = tuple[Hit | None, ...]  # By the d20's face. None is a miss.
_NO_WORKING = Working("")


def defence(sheet: Sheet) -> Sheet:
    """All that an attack asks of its target. Few differ, so a large fight has few pairs."""
    return Sheet(ac=sheet.ac, shield=sheet.shield, no_helmet=sheet.no_helmet)


def _bout(fight: Fight[Any], attacker: Combatant[Any], target: Combatant[Any]) -> Bout[Any]:
    """With the routine or weapon that the tracker would offer for melee."""
    if all(each.missile for each in attacker.sheet.attacks):
        attacker = replace(attacker, sheet=attacker.sheet._replace(attacks=()))
    rules = SEQUENCES[fight.sequence].attack._replace(shooting=lambda fight, each: False)
    using = likely_weapon(fight, attacker, rules)
    attempt = Attempt(attacker.id, using=using, choices={"missile": ""})
    return Bout(fight, attempt, attacker, target, 0)


def melee_attacks(fight: Fight[Any], each: Combatant[Any]) -> list[Attack]:
    return _bout(fight, each, each).attacks()


def blows(
    fight: Fight[Any], attacker: Combatant[Any], target: Combatant[Any]
) -> list[tuple[str, Blow]]:
    return SEQUENCES[fight.sequence].attack.plan(_bout(fight, attacker, target)).blows


@lru_cache(1024)
def _faces(blow: Blow) -> Faces:
    damage = lru_cache(None)(blow.damage)
    return tuple(
        (tuple(each.sides for each in blow.damage_dice(face) for _ in range(each.number)), damage)
        if blow.hits(face)
        else None
        for face in range(D20 + 1)
    )


def faces(blow: Blow) -> Faces:
    return _faces(blow._replace(working=_NO_WORKING))
