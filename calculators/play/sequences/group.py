"""The AD&D round with one initiative die a side, all in one step."""

from calculators.adnd.initiative import who_is_first
from calculators.adnd.sequence import GROUP_DIE
from calculators.adnd.thac0 import HIT_DIE
from calculators.play.act import Act, Moves
from calculators.play.attacks.bout import Bout
from calculators.play.model import Combatant, Fight, Side, other
from calculators.play.sequence import Sequence
from calculators.play.sequences import adnd, initiative, spells
from calculators.play.sequences.morale_rules import PERCENTILE
from calculators.play.sequences.spells import CastingTurn


def first_side(fight: Fight[CastingTurn]) -> Side | None:
    return initiative.winner(fight, who_is_first)


def _attackers(fight: Fight[CastingTurn]) -> list[Combatant[CastingTurn]]:
    """The winners, the losers, and then everyone's extra attacks."""
    if not fight.round:
        return adnd.free_attackers(fight)
    if not initiative.rolled(fight):
        return []
    first = first_side(fight) or "party"
    order = [
        each for side in (first, other(first)) for each in fight.able(side) if not each.turn.casting
    ]
    most = max((each.sheet.attacks_a_round for each in order), default=0)
    return [each for made in range(most) for each in order if made < each.sheet.attacks_a_round]


def _at_once(bout: Bout[CastingTurn]) -> bool:
    """After a tie. Extra attacks come later."""
    fight = bout.fight
    tied = bool(fight.round and initiative.rolled(fight)) and not first_side(fight)
    return tied and not bout.attacker.attacks_made and not bout.target.turn.casting


def _hurt(act: Act[CastingTurn], caster: Combatant[CastingTurn]) -> None:
    """Extra attacks come after the spells have landed."""
    attempt = act.state.attempt
    by = act.fight.find(attempt.attacker) if attempt else None
    extra = by and by.sheet.attacks_a_round > 1 and by.attacks_made
    if not (extra and act.fight.round):
        spells.interrupt(act, caster)


def _type_die(act: Act[CastingTurn]) -> None:
    initiative.type_die(act, GROUP_DIE)


def _advance(act: Act[CastingTurn]) -> bool:
    unrolled = not initiative.rolled(act.fight)
    initiative.roll_missing(act, GROUP_DIE)
    return unrolled


def _close(act: Act[CastingTurn]) -> None:
    spells.tell_those_cast(act)
    for each in act.fight.combatants:
        each.turn = CastingTurn()


_MOVES: Moves = {**adnd.MOVES, **spells.DECLARED, "initiative": _type_die}
GROUP = Sequence(
    name="AD&D group initiative",
    rule_set="adnd",
    turn=CastingTurn,
    surprise="adnd.surprise",
    opening=adnd.OPENING,
    phases={1: _MOVES},
    advance=_advance,
    close=_close,
    attackers=_attackers,
    attack=adnd.ATTACK._replace(at_once=_at_once),
    morale=PERCENTILE,
    hit_die=HIT_DIE,
    hurt=_hurt,
)
