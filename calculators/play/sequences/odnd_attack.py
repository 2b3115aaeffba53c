"""An attack in an OD&D fight: what the tracker counts, and all that can follow from it."""

from calculators.core.blows import D20, Blow
from calculators.core.working import Working
from calculators.odnd import oil
from calculators.odnd.attack import ADDED, CRUSHING_BLOW, SITUATIONS, Situation, attack, most_called
from calculators.odnd.combat_bonus import combat_bonus
from calculators.odnd.parry import parry_outcome
from calculators.odnd.surprise import DROP_DIE, DROPS_ON
from calculators.play.act import Act, out_of_date
from calculators.play.attacks import moves
from calculators.play.attacks.bout import AttackRules, Bout, Plan, Rolls, SideRoll, Throw
from calculators.play.events import Happened, WeaponSaved, who
from calculators.play.model import Member
from calculators.play.sequences.free_round import surprised_side
from calculators.play.sequences.odnd_turn import ATTACK, Counter, OdndTurn, is_prone

OIL = "oil"
UNBREAKABLE = "natural"
_ONLY_IN_MELEE = ("charge", "counter")


def _bonuses(bout: Bout[OdndTurn], missile: bool) -> frozenset[str]:
    known = {
        "surprise": surprised_side(bout.fight) == bout.target.side,
        "prone": not missile and is_prone(bout.fight, bout.target, bout.place),
    }
    keys = (row.key for row in SITUATIONS.rows if not (missile and row.key in _ONLY_IN_MELEE))
    return frozenset(key for key in keys if bout.flag(key, known.get(key, False)))


def _oil(bout: Bout[OdndTurn]) -> Plan:
    """A target that is still oily from an earlier flask needs only the torch."""
    size = bout.choose("size", tuple(oil.SIZES.labels()), oil.Oil.size.default)
    bonuses, target = _bonuses(bout, missile=True), bout.target.sheet
    if from_behind := "rear" in bonuses:
        bout.fact("shield", target.shield)
    bonus = sum(map(SITUATIONS.value, bonuses))
    bonus += sum(map(ADDED.value, bout.house_rows(ADDED))) + bout.modifier()
    work = Working(oil.PAGE)
    flask, torch = oil.throws(work, bout.attacker.sheet, target, size, bonus, from_behind)
    blows = [("flask", Blow(flask, work, ())), ("torch", Blow(torch, work, ()))]
    return Plan(blows["oily" in bout.victim.marks :], is_throw=True)


def _plan(bout: Bout[OdndTurn]) -> Plan:
    if bout.attempt.using == OIL:
        return _oil(bout)
    attacker, target, turn = bout.attacker.sheet, bout.target.sheet, bout.attacker.turn
    attacks = bout.attacks()
    melee, alone = not attacks[0].missile, bout.attempt.place
    is_set = {*(bout.attacker.able if alone is None else [alone])} <= {*turn.set}
    one_of_two = bool(turn.multiple) and not bout.attempt.free
    situation = Situation(
        bonuses=_bonuses(bout, not melee) | bout.house_rows(ADDED),
        parry=bout.flag("parry", melee and bout.place in bout.target.turn.parrying),
        set_weapon=melee and bout.flag("set_weapon", is_set),
        multiple=len(attacks) > 1 or bout.flag("multiple", one_of_two),
        modifier=bout.modifier(),
    )
    if situation.parry and melee:
        bout.flag("heavier")
    if "rear" in situation.bonuses:
        bout.fact("shield", target.shield)
    bout.fact("no_helmet", target.no_helmet)
    most = min(most_called(attacker, target, situation._replace(using=each)) for each in attacks)
    called = int(bout.choose("called", tuple(map(str, range(most + 1)))))
    situation = situation._replace(called=called)
    return Plan(
        [(each.name, attack(attacker, target, situation._replace(using=each))) for each in attacks]
    )


def _is_on(bout: Bout[OdndTurn], name: str) -> bool:
    return name in bout.options and bool(bout.options[name].value)


def _at_risk(throws: list[Throw]) -> list[Throw]:
    return [each for each in throws if each.roll and each.blow.risks_weapon(each.roll)]


def _besides(bout: Bout[OdndTurn], throws: list[Throw]) -> dict[str, SideRoll]:
    found = {}
    if risked := _at_risk(throws):
        made_of = bout.choose("made_of", (*CRUSHING_BLOW.labels(), UNBREAKABLE))
        if made_of != UNBREAKABLE:
            found["save"] = SideRoll(D20, len(risked))
    struck = bout.attempt.using != OIL and any(each.hit for each in throws)
    if struck and DROPS_ON and _is_on(bout, "surprise") and "disarmed" not in bout.victim.marks:
        found["drop"] = SideRoll(DROP_DIE, 1)
    return found


def _land_oil(act: Act[OdndTurn], bout: Bout[OdndTurn], rolls: Rolls) -> None:
    victim, target = bout.victim, who(bout.target, bout.place)
    if rolls.throws[-1].hit:
        victim.fire = "new"
        victim.mark("oily", False)
        act.tell(Happened(target, "alight"))
    elif rolls.throws[0].hit:
        victim.mark("oily", True)
        act.tell(Happened(target, "oily"))


def _save_weapons(act: Act[OdndTurn], bout: Bout[OdndTurn], rolls: Rolls) -> None:
    needs, faces = (
        CRUSHING_BLOW.value(bout.options["made_of"].value),
        iter(rolls.besides["save"].faces),
    )
    for each in _at_risk(rolls.throws):
        roll = next(faces, None)
        act.tell(WeaponSaved(who(bout.attacker, each.place), needs, roll))
        if roll and roll < needs:
            bout.attacker.creatures[each.place].mark("broken-weapon", True)


def _land(act: Act[OdndTurn], bout: Bout[OdndTurn], rolls: Rolls) -> None:
    attacker, target, place = bout.attacker, bout.target, bout.place
    if bout.attempt.free:
        attacker.turn.counter = None
    else:
        attacker.turn.multiple += rolls.attackers * _is_on(bout, "multiple")
        attacker.turn.has_attacked = True
    if rolls.plan.is_throw:
        return _land_oil(act, bout, rolls)
    if "save" in rolls.besides:
        _save_weapons(act, bout, rolls)
    if bout.victim.out:
        return None
    outcomes = {
        parry_outcome(each.roll, each.blow.needs - each.blow.parried, True): each.place
        for each in rolls.throws
        if each.roll and _is_on(bout, "heavier")
    }
    dropped = "drop" in rolls.besides and any(
        face <= DROPS_ON for face in rolls.besides["drop"].faces
    )
    if "disarm" in outcomes or dropped:
        bout.victim.mark("disarmed", True)
        target.turn.take("parrying", [place], False)
        act.tell(Happened(who(target, place), "disarmed"))
    elif "counter" in outcomes:
        target.turn.counter = Counter(place, Member(attacker.id, outcomes["counter"]), True)
    elif _is_on(bout, "charge") and not _is_on(bout, "surprise"):
        target.turn.counter = Counter(place, Member(attacker.id, rolls.throws[0].place), False)
    return None


def counterattack(act: Act[OdndTurn]) -> None:
    each = act.combatant()
    counter = each.turn.counter
    if not counter:
        raise out_of_date()
    attempt = moves.begin(act, each, counter.place)
    attempt.target, attempt.free = counter.against, True
    blows = [str(at) for at, one in enumerate(each.sheet.attacks) if not one.missile] or [""]
    if attempt.using not in blows:  # One blow, and in melee.
        attempt.using = blows[0]
    attempt.choices["missile"] = ""
    if counter.after_parry:
        attempt.choices |= {"counter": "1", "set_weapon": ""}
    moves.look_again(act)


def _at_once(bout: Bout[OdndTurn]) -> bool:
    """Equal Dexterity, for a target that is free to attack in this phase."""
    fight, target, dexterity = bout.fight, bout.target, bout.attacker.sheet.dexterity
    in_turn = bool(fight.round) and fight.at == ATTACK and not bout.attempt.free
    is_free = not target.turn.casting and surprised_side(fight) != target.side
    return in_turn and is_free and dexterity is not None and dexterity == target.sheet.dexterity


ATTACK_RULES = AttackRules(
    combat_bonus,
    _plan,
    throws=(OIL,),
    boxes=("save", "drop"),
    with_weapon=("heavier", "made_of"),
    with_group=("charge",),
    at_once=_at_once,
    besides=_besides,
    land=_land,
)
