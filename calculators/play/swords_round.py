"""The Swords & Spells round: nine phases, with shots and spells that depend on movement."""

from calculators.core.answers import Link
from calculators.core.errors import InputError
from calculators.core.inputs import Roll
from calculators.core.words import listed
from calculators.play import initiative
from calculators.play.act import Act, handles, out_of_date
from calculators.play.free_round import free_round_words, surprised_side
from calculators.play.state import SIDES, Combatant, Fight, Side, is_up, other, set_mark, standing
from calculators.play.steps import (
    Button,
    Control,
    Cue,
    Menu,
    Procedure,
    Step,
    about,
    named,
    names,
    next_round,
    switch,
)
from calculators.swords.casting import DELAYS, comes_due
from calculators.swords.missiles import CROSSBOWS, MOVES, WEAPONS, Fire, allowed_fire, ends_loaded
from calculators.swords.sequence import (
    INITIATIVE_DIE,
    LOSER_MOVES,
    ROUND,
    SHOOTING_PHASES,
    WINNER_MOVES,
)

_MELEE = len(ROUND.phases)
_SPELLS = {
    f"{kind}-{row.key}": (f"{kind.capitalize()}, level {row.label}", row.value)
    for kind, table in DELAYS.items()
    for row in table.rows
}


def _fire(shooter: Combatant, move: str) -> Fire:
    if not shooter["weapon"]:
        return Fire()
    marks = shooter["marks"]
    return allowed_fire(shooter["weapon"], move, "split-move" in marks, "unloaded" in marks).value


def _fits(shooter: Combatant, shots: list[int], move: str) -> bool:
    return not shots or any({*shots} <= {*each} for each in _fire(shooter, move).options())


def _is_casting(caster: Combatant) -> bool:
    """Whether this round is given over to a spell, so that there is no move and no other."""
    return caster["spell"] is not None


def _may_shoot(fight: Fight, shooter: Combatant) -> bool:
    at = fight["at"]
    if at == SHOOTING_PHASES[-1] and "engaged" in shooter["marks"]:
        return False
    return not _is_casting(shooter) and _fits(shooter, [*shooter["shots"], at], shooter["move"])


def _may_cast(fight: Fight, caster: Combatant) -> bool:
    in_melee = "engaged" in caster["marks"] and "melee-spell" not in caster["marks"]
    busy = _is_casting(caster) or caster["shots"] or caster["move"] != "none"
    return fight["at"] in SHOOTING_PHASES and not in_melee and not busy


def _ends_loaded(shooter: Combatant, surprised: str | None) -> bool:
    free = is_up(shooter) and not _is_casting(shooter) and shooter["side"] != surprised
    reloads = free and _fire(shooter, shooter["move"]).reloads
    return ends_loaded("unloaded" in shooter["marks"], reloads, len(shooter["shots"]))


def _due(caster: Combatant) -> tuple[int, int] | None:
    spell = caster["spell"]
    return (spell["round"], spell["at"]) if spell and caster["broken_at"] is None else None


def engage(fight: Fight, caster: Combatant) -> None:
    due = _due(caster)
    if due and due > (fight["round"], fight["at"]) and "melee-spell" not in caster["marks"]:
        caster["broken_at"] = fight["at"]


@handles("shoot")
def shoot(act: Act) -> None:
    shooter, at = act.combatant(), act.fight["at"]
    if at in shooter["shots"]:
        shooter["shots"].remove(at)
    elif _may_shoot(act.fight, shooter):
        shooter["shots"].append(at)
    else:
        raise out_of_date()


@handles("move")
def move(act: Act) -> None:
    mover, pace = act.combatant(), act.one_of("value", MOVES)
    if pace != "none" and _is_casting(mover):
        raise InputError(f"{named(mover)} cannot move in a round of casting.")
    if not _fits(mover, mover["shots"], pace):
        shots = listed(mover["shots"])
        raise InputError(f"{named(mover)} shot in phase {shots}, which rules out that move.")
    mover["move"] = pace


@handles("begin-spell")
def begin_spell(act: Act) -> None:
    caster, fight = act.combatant(), act.fight
    if fight["sequence"] != "swords" or not _may_cast(fight, caster):
        raise out_of_date()
    rounds_later, phase = comes_due(fight["at"], act.pick("value", _SPELLS)[1])
    caster["spell"] = {"round": fight["round"] + rounds_later, "at": phase}


def _spell_words(fight: Fight, caster: Combatant) -> str:
    due, now = _due(caster), (fight["round"], fight["at"])
    if not due:
        return "Engaged: the spell is lost" if caster["spell"] else ""
    if due <= now:
        return "The spell takes effect now" if due == now else f"Spell cast in phase {due[1]}"
    return f"Casting until phase {due[1]}" + (f" of round {due[0]}" if due[0] > now[0] else "")


def _weapon_words(shooter: Combatant, surprised: str | None) -> str:
    if shooter["weapon"] not in CROSSBOWS:
        return WEAPONS.get(shooter["weapon"], "")
    state = "unloaded" if "unloaded" in shooter["marks"] or shooter["shots"] else "loaded"
    reloads = state == "unloaded" and _ends_loaded(shooter, surprised)
    return f"{WEAPONS[shooter['weapon']]}, {'reloading' if reloads else state}"


def _moving_side(fight: Fight) -> Side | None:
    first = initiative.winner(fight)
    if first and fight["at"] in (*WINNER_MOVES, *LOSER_MOVES):
        return first if fight["at"] in WINNER_MOVES else other(first)
    return None


def _cue(fight: Fight, each: Combatant, surprised: str | None) -> Cue:
    at, pace = fight["at"], each["move"]
    texts = [
        free_round_words(each, surprised),
        _weapon_words(each, surprised),
        _spell_words(fight, each),
    ]
    controls: list[Control] = [switch(each, "engaged")]
    if each["side"] == surprised:
        return Cue(". ".join(filter(None, texts)), controls)
    acts = _due(each) == (fight["round"], at)
    if at in SHOOTING_PHASES and (at in each["shots"] or _may_shoot(fight, each)):
        controls.append(Button("Shoot", about(each, "shoot"), at in each["shots"]))
        acts = True
    if _may_cast(fight, each):
        options = {"": "Cast…"} | {key: label for key, (label, _) in _SPELLS.items()}
        controls.append(Menu("", options, "", about(each, "begin-spell")))
    if each["side"] == _moving_side(fight) and not _is_casting(each):
        acts = True
        controls += [
            Button(label, about(each, "move", value="none" if key == pace else key), key == pace)
            for key, label in MOVES.items()
            if key != "none" and _fits(each, each["shots"], key)
        ]
    elif pace != "none":
        texts.append("Charged" if pace == "charge" else f"{MOVES[pace]} move")
    if at == _MELEE:
        acts = _fights(each)
    return Cue(". ".join(filter(None, texts)), controls, acts)


def _fights(each: Combatant) -> bool:
    """A full move leaves no time for melee, unless it was a charge."""
    return "engaged" in each["marks"] and each["move"] != "full"


def _side_words(fight: Fight, side: Side) -> str:
    here, now = standing(fight, side), (fight["round"], fight["at"])
    if side == surprised_side(fight):
        return "surprised"
    if fight["at"] == _MELEE:
        fighting = [each for each in here if _fights(each)]
        return names(fighting) if fighting else "any who are engaged"
    acts = [f"{named(each)}'s spell takes effect" for each in here if _due(each) == now]
    acts += [
        f"{named(each)} {'shoots' if now[1] in each['shots'] else 'may shoot'}"
        for each in here
        if _may_shoot(fight, each)
    ]
    return "; ".join(acts) or "any who shoot or cast"


def _step(fight: Fight) -> Step:
    at, first, moving = fight["at"], initiative.winner(fight), _moving_side(fight)
    phase, surprised = ROUND.phases[at - 1], surprised_side(fight)
    title, text, controls, lines = phase.name, phase.text, [], []
    forward = f"phase {at + 1}" if at < _MELEE else next_round(fight)
    if at == 1 or not first:
        controls = initiative.keypads(fight, INITIATIVE_DIE)
        forward = forward if first else "roll initiative"
        if initiative.rolled(fight) and not first:
            text = "A tie: both sides roll again."
    elif moving:
        title = f"{SIDES[moving]} move{' again' * (at > min(LOSER_MOVES))}"
        text += " Half and Full mark the move for the whole round."
        movers = names(each for each in standing(fight, moving) if not _is_casting(each))
        lines = [("Who", "nobody: they are surprised" if moving == surprised else movers)]
    else:
        lines = [(SIDES[side], _side_words(fight, side)) for side in (first, other(first))]
        if at == SHOOTING_PHASES[0]:
            lines.insert(0, initiative.dice_line(fight))
    return Step(
        f"{at}. {title}",
        text,
        ROUND.rule,
        forward,
        lines,
        controls,
        {each["id"]: _cue(fight, each, surprised) for each in standing(fight)},
        [Button(str(to), {"do": "jump", "to": to}, to == at) for to in range(1, _MELEE + 1)],
        [Link("To hit", "swords.to-hit")] if at in (*SHOOTING_PHASES, _MELEE) else [],
    )


def settle_initiative(fight: Fight, roll: Roll) -> None:
    initiative.roll_missing(fight, INITIATIVE_DIE, roll)
    while not initiative.winner(fight):
        initiative.clear(fight)
        initiative.roll_missing(fight, INITIATIVE_DIE, roll)


def _advance(fight: Fight, roll: Roll) -> bool:
    settle_initiative(fight, roll)
    fight["at"] += 1
    return fight["at"] <= _MELEE


def _close(fight: Fight) -> None:
    surprised = surprised_side(fight)
    for each in fight["combatants"]:
        if each["weapon"] in CROSSBOWS:
            set_mark(each, "unloaded", not _ends_loaded(each, surprised))


def _details(each: Combatant) -> list[Control]:
    weapon = Menu("Missile weapon", {"": "None"} | WEAPONS, each["weapon"], about(each, "weapon"))
    controls: list[Control] = [weapon]
    if each["weapon"] == "bow":
        controls.append(switch(each, "split-move"))
    if each["weapon"] in CROSSBOWS:
        controls.append(switch(each, "unloaded"))
    return [*controls, switch(each, "melee-spell")]


SWORDS = Procedure(
    "Swords & Spells",
    "odnd.surprise",
    range(1, _MELEE + 1),
    _step,
    _advance,
    _details,
    close=_close,
)
