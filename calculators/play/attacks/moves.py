"""Attack, a target, the dice, Apply."""

from collections.abc import Callable
from functools import partial
from typing import Any

from calculators.core.blows import D20
from calculators.core.errors import InputError
from calculators.core.fields import Number
from calculators.play.act import Act, Move, Moves, out_of_date
from calculators.play.attacks import aiming, dice
from calculators.play.attacks.bout import MODIFIER, ROUTINE, Bout, Rolls
from calculators.play.events import Attacked, Swing, some_of, who
from calculators.play.model import Aim, Attempt, Combatant, LastAttack, Member, State, Typed
from calculators.play.wounds import wound

_MOST_AIMS = 12
_FIGURES = {"skill": "the attacker's figure", "ac": "the target's armour class"}


def _attempt(act: Act[Any]) -> Attempt:
    if not act.state.attempt:
        raise out_of_date()
    return act.state.attempt


def _ready(act: Act[Any]) -> Bout[Any] | None:
    """None until there is a target, and every figure that the roll needs."""
    bout = aiming.bout_of(act.state)
    return bout if bout and not aiming.missing(bout, act.sequence.attack) else None


def _bout(act: Act[Any]) -> Bout[Any]:
    _attempt(act)
    bout = aiming.bout_of(act.state)
    if not bout:
        raise InputError("Tap the target first.")
    if lacking := aiming.missing(bout, act.sequence.attack):
        raise InputError(f"Type {' and '.join(map(_FIGURES.__getitem__, lacking))} first.")
    return bout


def _with_weapon(act: Act[Any]) -> tuple[str, ...]:
    return ("missile", *act.sequence.attack.with_weapon)


def _only(choices: Typed, names: tuple[str, ...]) -> Typed:
    return {name: text for name, text in choices.items() if name in names}


def _take_up(act: Act[Any], attempt: Attempt, each: Combatant[Any], using: str) -> None:
    attempt.using = using
    for name in _with_weapon(act):
        attempt.choices.pop(name, None)
    if each.last and each.last.using == using:
        attempt.choices |= each.last.choices


def begin(act: Act[Any], each: Combatant[Any], place: int | None = None) -> Attempt:
    if not each.able or place not in (None, *each.able):
        raise out_of_date()
    attempt = act.state.attempt = Attempt(each.id, place if each.is_group else None)
    _take_up(act, attempt, each, aiming.likely_weapon(act.fight, each, act.sequence.attack))
    if aim := aiming.last_aim(act.fight, each):
        attempt.target = aim.target
    return attempt


def look_again(act: Act[Any]) -> None:
    if bout := aiming.bout_of(act.state):
        aiming.ask_for_figures(bout, act.sequence.attack)


def _fit_weapon(act: Act[Any], attempt: Attempt, each: Combatant[Any]) -> None:
    """The sheet's attacks may have been typed, or changed, since this one was chosen."""
    keys = aiming.usable(each, act.sequence.attack)
    if attempt.using not in keys:
        attempt.using = next(key for key in keys if not (attempt.free and key == ROUTINE))


def keeping_up(move: Move, act: Act[Any]) -> None:
    """Makes a move that may change the attack being made, and so perhaps the dice that it has."""
    attempt, rules, bout = act.state.attempt, act.sequence.attack, _ready(act)
    were = dice.damage_dice(dice.read_rolls(bout, rules)) if bout else []
    move(act)
    drop_what_is_gone(act.state)
    each = act.fight.find(attempt.attacker) if attempt else None
    if attempt and each and act.state.attempt is attempt:
        _fit_weapon(act, attempt, each)
        look_again(act)
        if bout := _ready(act):
            dice.drop_stale(bout, rules, were)


def _changing(change: Callable[[Act[Any], Attempt], None]) -> Move:
    return partial(keeping_up, lambda act: change(act, _attempt(act)))


def _attack(act: Act[Any]) -> None:
    """With `roll`, the last attack is made again in one tap."""
    begin(act, act.combatant(), act.place() if "place" in act.action else None)
    look_again(act)
    if act.action.get("roll") and (bout := _ready(act)):
        dice.roll_the_rest(bout, act.sequence.attack, act.roll)


def _aim(act: Act[Any], attempt: Attempt) -> None:
    """A tap on a group's name stays with the creature already aimed at, or takes its first."""
    target = act.combatant()
    if "place" in act.action or not attempt.target or attempt.target.id != target.id:
        attempt.target = Member(target.id, act.places()[0])
        attempt.asked = tuple(each for each in attempt.asked if each in ("skill", "damage"))


def _use(act: Act[Any], attempt: Attempt) -> None:
    each = act.fight.find(attempt.attacker)
    if not each:
        raise out_of_date()
    _take_up(act, attempt, each, act.one_of("value", aiming.usable(each, act.sequence.attack)))


def _how_many(act: Act[Any], attempt: Attempt) -> None:
    attempt.attackers = act.read(Number("How many", None, (1, len(_bout(act).attacker.able))))


def _choose(act: Act[Any], attempt: Attempt) -> None:
    bout = _bout(act)
    dice.read_rolls(bout, act.sequence.attack)
    option = act.pick("field", bout.options)
    if option.values:
        attempt.choices[option.name] = act.one_of("value", option.values)
    else:
        attempt.choices[option.name] = str(act.read(MODIFIER) or "")


def _type_dice(act: Act[Any], attempt: Attempt) -> None:
    """Kept even when it is wrong, so that Apply can never go by what the box held before."""
    box = act.one_of("field", ("roll", "damage", *act.sequence.attack.boxes))
    attempt.dice[box] = act.text[: dice.LONGEST_BOX + 1]
    attempt.rolled = tuple(each for each in attempt.rolled if each != box)


def _roll(act: Act[Any]) -> None:
    dice.roll_the_rest(_bout(act), act.sequence.attack, act.roll)


def _remember(act: Act[Any], bout: Bout[Any], rolls: Rolls) -> None:
    each, attempt, target = bout.attacker, bout.attempt, Member(bout.target.id, bout.place)
    if attempt.free:
        return
    if not aiming.is_part_way(each):
        each.turn.targets = ()
    for place in {throw.place for throw in rolls.throws}:
        each.creatures[place].attacks += 1
        each.creatures[place].last_blow = False
    each.turn.targets = tuple(dict.fromkeys((*each.turn.targets, target)))
    bout.fight.last_attacker = each.id
    earlier = [aim for aim in (each.last.aims if each.last else ()) if aim.target != target]
    each.last = LastAttack(
        attempt.using,
        _only(attempt.choices, _with_weapon(act)),
        (Aim(target, rolls.attackers), *earlier)[: _MOST_AIMS if each.is_group else 1],
    )


def _apply(act: Act[Any]) -> None:
    bout, rules = _bout(act), act.sequence.attack
    each, rolls = bout.attacker, dice.read_rolls(bout, rules)
    if box := dice.still_wanted(rolls):
        name = f"d{D20}" if box == "roll" else "Damage"
        raise InputError(rolls.faults.get(box, f"{name}: type the dice, or tap Roll."), box)
    places = list(dict.fromkeys(throw.place for throw in rolls.throws))
    swings = tuple(Swing(one.using, one.blow.needs, one.roll) for one in rolls.throws if one.roll)
    act.tell(Attacked(some_of(each, places), who(bout.target, bout.place), swings))
    victim = bout.victim
    is_exchange = not victim.out and not victim.attacks and rules.at_once(bout)
    if rolls.damage:
        wound(act, bout.target, bout.place, rolls.damage)
    victim.last_blow |= is_exchange and bool(victim.out)
    rules.land(act, bout, rolls)
    _remember(act, bout, rolls)
    act.state.attempt = None
    whole_group = bout.attempt.place is None and not bout.attempt.free and not rolls.plan.is_throw
    if whole_group and aiming.is_part_way(each):
        rest = begin(act, each)
        rest.follows = True
        rest.choices |= _only(bout.attempt.choices, rules.with_group)
        look_again(act)


def _cancel(act: Act[Any]) -> None:
    act.state.attempt = None


def drop_what_is_gone(state: State) -> None:
    """After every action, which may have removed either party to the attack being made."""
    attempt = state.attempt
    if not attempt:
        return
    each = state.fight.find(attempt.attacker)
    if not each or not each.able or attempt.place not in (None, *each.able):
        state.attempt = None
    elif not aiming.bout_of(state):
        attempt.target = None


MOVES: Moves = {
    "attack": _attack,
    "aim": _changing(_aim),
    "use": _changing(_use),
    "how-many": _changing(_how_many),
    "choose": _changing(_choose),
    "dice": _changing(_type_dice),
    "roll": _roll,
    "apply": _apply,
    "cancel": _cancel,
}
