"""The OD&D round: four phases, each in Dexterity order."""

from calculators.core.fields import Die
from calculators.odnd.combat_bonus import HIT_DIE
from calculators.odnd.fire import FIRE_DIE, burn_round
from calculators.odnd.into_melee import SHOTS_STANDING
from calculators.odnd.sequence import roll_dexterity
from calculators.play.act import Act, Move, Moves, out_of_date
from calculators.play.conditions import switch
from calculators.play.events import Burned, Happened, some_of, who
from calculators.play.sequence import Sequence
from calculators.play.sequences import spells
from calculators.play.sequences.free_round import surprised_side
from calculators.play.sequences.morale_rules import TWO_DICE
from calculators.play.sequences.odnd_attack import ATTACK_RULES, counterattack
from calculators.play.sequences.odnd_turn import (
    ATTACK,
    DECLARATION,
    MAGIC,
    MOVEMENT,
    STANCES,
    Battle,
    Burn,
    Fighter,
    OdndTurn,
    Stance,
)
from calculators.play.wounds import wound


def by_dexterity(fight: Battle) -> list[Fighter]:
    """All who may act. Those with no Dexterity go last."""
    surprised = surprised_side(fight)
    able = (each for each in fight.able() if each.side != surprised)
    return sorted(able, key=lambda each: -(each.sheet.dexterity or 0))


def _owes_attack(each: Fighter) -> bool:
    return not each.turn.has_attacked or 0 < each.turn.multiple < SHOTS_STANDING * len(each.up)


def _attackers(fight: Battle) -> list[Fighter]:
    """A set weapon waits for its charger. Second shots, and those yet to strike, come on the move."""
    if not fight.round or fight.at not in (ATTACK, MOVEMENT):
        return []
    return [
        each
        for each in by_dexterity(fight)
        for turn in [each.turn]
        if not turn.casting
        and not {*each.able} <= {*turn.set, *turn.rolling}
        and (fight.at == ATTACK or each.has_begun or _owes_attack(each))
    ]


def fires_due(fight: Battle) -> list[tuple[Fighter, int]]:
    if fight.at != MAGIC:
        return []
    return [
        (each, place)
        for each in fight.combatants
        for burned in [{burn.place for burn in each.turn.burns}]
        for place, creature in enumerate(each.creatures)
        if creature.fire and not creature.out and place not in burned
    ]


def _burn(act: Act[OdndTurn], each: Fighter, place: int, roll: int) -> None:
    creature = each.creatures[place]
    damage, burns_on = burn_round(roll, creature.fire == "new", place in each.turn.rolling)
    creature.fire = "old" if burns_on else ""
    each.turn.burns += (Burn(place, roll, damage, burns_on),)
    act.tell(Burned(who(each, place), roll, burns_on))
    if damage:
        wound(act, each, place, damage)


def _type_fire_die(act: Act[OdndTurn]) -> None:
    each, place, roll = act.combatant(), act.place(), act.read(Die("Fire", FIRE_DIE))
    if not roll or (each, place) not in fires_due(act.fight):
        raise out_of_date()
    _burn(act, each, place, roll)


def _light_or_put_out(act: Act[OdndTurn]) -> None:
    each = act.combatant()
    changed = [place for place in act.places() if bool(each.creatures[place].fire) != act.on]
    for place in changed:
        each.creatures[place].fire = "new" if act.on else ""
    if changed:
        act.tell(Happened(some_of(each, changed), "alight" if act.on else "put-out"))


def may_drop(each: Fighter, place: int) -> bool:
    """After the fire's first round, and before this round's die."""
    burned = any(burn.place == place for burn in each.turn.burns)
    return each.creatures[place].fire == "old" and not burned


def _stance(stance: Stance) -> Move:
    def move(act: Act[OdndTurn]) -> None:
        each, places = act.combatant(), act.places()
        if stance == "rolling" and act.on:
            places = [place for place in places if may_drop(each, place)]
        each.turn.take(stance, places, act.on)

    return move


def _advance(act: Act[OdndTurn]) -> bool:
    if due := fires_due(act.fight):
        for each, place in due:
            _burn(act, each, place, act.roll(FIRE_DIE))
        return True
    for each in act.fight.combatants:
        each.turn.counter = None
    act.fight.at += 1
    return act.fight.at <= MAGIC


def _roll_dexterity(act: Act[OdndTurn]) -> None:
    """Foes roll for it. The party is asked, in the first round."""
    for each in act.fight.standing():
        if each.sheet.dexterity is None and each.side == "foe":
            each.sheet = each.sheet._replace(dexterity=roll_dexterity(act.roll))
        elif each.sheet.dexterity is None and act.fight.round == 1:
            each.turn.asked_dexterity = True


def _close(act: Act[OdndTurn]) -> None:
    spells.tell_those_cast(act)
    for each in act.fight.combatants:
        for place, creature in enumerate(each.creatures):
            if place in each.turn.rolling:
                creature.mark("prone", True)
        each.turn = OdndTurn()


_MOVES: Moves = {
    **spells.DECLARED,
    **{stance: _stance(stance) for stance in STANCES},
    "prone": switch("prone"),
    "disarmed": switch("disarmed"),
    "broken-weapon": switch("broken-weapon"),
    "oily": switch("oily"),
    "fire": _light_or_put_out,
    "counter": counterattack,
}
ODND = Sequence(
    name="OD&D house rules",
    rule_set="odnd",
    turn=OdndTurn,
    surprise="odnd.surprise",
    opening={},
    phases={
        DECLARATION: _MOVES,
        ATTACK: _MOVES,
        MOVEMENT: _MOVES,
        MAGIC: {**_MOVES, "burn": _type_fire_die},
    },
    advance=_advance,
    close=_close,
    attackers=_attackers,
    attack=ATTACK_RULES,
    morale=TWO_DICE,
    hit_die=HIT_DIE,
    hurt=spells.interrupt,
    ready=_roll_dexterity,
)
