"""The AD&D round with a d10 for each combatant, segment by segment."""

from typing import NamedTuple

from calculators.adnd.segments import (
    END_OF_ROUND,
    ORDINALS,
    attack_segments,
    segment_words,
    spell_ends,
)
from calculators.adnd.sequence import INDIVIDUAL, SEGMENT, SEGMENTS
from calculators.core.answers import Link
from calculators.core.fields import Die
from calculators.core.inputs import Roll
from calculators.play import spells
from calculators.play.act import Act, handles, out_of_date
from calculators.play.group_round import attacks_menu
from calculators.play.state import Combatant, Fight, Moment, standing
from calculators.play.steps import (
    Button,
    Control,
    Cue,
    Entry,
    Keypad,
    Menu,
    Procedure,
    Step,
    about,
    named,
    next_round,
    switch,
)

_DECLARE = 0
_MISSILES, _SPELLS_BEGUN, _MELEE, _CASTING_ENDS = 0, 1, 4, 5  # Places in `SEGMENT`.


class _Event(NamedTuple):
    segment: int
    place: int
    text: str


def _survives(caster: Combatant, segment: int) -> bool:
    """Casting ends last in a segment, so a hit in that same segment still spoils it."""
    return caster["broken_at"] is None or caster["broken_at"] > segment


def _busy_all_round(fight: Fight, each: Combatant) -> bool:
    return bool(each["spell"] and each["spell"]["round"] > fight["round"])


def _first_segment(fight: Fight, each: Combatant) -> int | None:
    """The die, unless a spell from an earlier round keeps the caster busy past it."""
    die, spell = each["initiative"], each["spell"]
    if not die or _busy_all_round(fight, each):
        return None
    if spell:
        stopped = spell["at"] if _survives(each, spell["at"]) else each["broken_at"] or 0
        die = max(die, stopped + 1)
    return min(die, END_OF_ROUND)


def _spells(fight: Fight, caster: Combatant) -> list[Moment]:
    """When each of a caster's spells ends: one carried over, then one declared."""
    ends = [caster["spell"]] if caster["spell"] else []
    if caster["casting"] and (begun := _first_segment(fight, caster)):
        later, segment = spell_ends(begun, caster["casting"])
        ends.append({"round": fight["round"] + later, "at": segment})
    return ends


def _holds(fight: Fight, caster: Combatant, end: Moment) -> bool:
    return _survives(caster, end["at"] if end["round"] == fight["round"] else END_OF_ROUND)


def _events(fight: Fight, each: Combatant) -> list[_Event]:
    events = [
        _Event(end["at"], _CASTING_ENDS, "the spell takes effect")
        for end in _spells(fight, each)
        if end["round"] == fight["round"] and _holds(fight, each, end)
    ]
    first = _first_segment(fight, each)
    if first and each["casting"] and _survives(each, first - 1):
        events.append(_Event(first, _SPELLS_BEGUN, "begins the spell"))
    elif first and not each["casting"]:
        place = _MISSILES if "missile" in each["marks"] else _MELEE
        segments = attack_segments(first, each["attacks"])
        for ordinal, segment in zip(ORDINALS, segments, strict=False):
            text = "attacks or moves" if ordinal == ORDINALS[0] else f"{ordinal} attack"
            events.append(_Event(segment, place, text))
    return events


def _occupied(fight: Fight) -> list[int]:
    return sorted({event.segment for each in standing(fight) for event in _events(fight, each)})


def _unrolled(fight: Fight) -> list[Combatant]:
    return [e for e in standing(fight) if not e["initiative"] and not _busy_all_round(fight, e)]


@handles("segment-die")
def segment_die(act: Act) -> None:
    act.combatant()["initiative"] = act.read(Die("Initiative", SEGMENTS))
    fight = act.fight
    in_play = fight["sequence"] == "adnd-individual" and fight["round"]
    if in_play and fight["at"] == _DECLARE and not _unrolled(fight):
        fight["at"] = next(iter(_occupied(fight)), _DECLARE)


@handles("hold")
def hold(act: Act) -> None:
    until = act.read(Die("Hold until", SEGMENTS))
    if not until or until <= act.fight["at"]:
        raise out_of_date()
    act.combatant()["initiative"] = until


def _cue(fight: Fight, each: Combatant) -> Cue:
    at, first = fight["at"], _first_segment(fight, each)
    texts = [f"Acts in {segment_words(first)}".replace("in the", "at the")] if first else []
    controls: list[Control] = []
    for end in _spells(fight, each):
        later = f" of round {end['round']}" if end["round"] > fight["round"] else ""
        if not _holds(fight, each, end):
            texts.append("Hurt: the spell is lost")
        elif later or end["at"] >= at:
            texts.append(f"Spell ends in segment {end['at']}{later}")
            controls = [spells.hurt_button(each)]
    if at == _DECLARE and not _busy_all_round(fight, each):
        controls.append(Entry("Spell, in segments", each["casting"] or None, about(each, "cast")))
    elif first == at < SEGMENTS:
        later_segments = {str(to): f"Until {to}" for to in range(at + 1, SEGMENTS + 1)}
        controls.append(Menu("", {"": "Hold…"} | later_segments, "", about(each, "hold")))
    acts = any(event.segment == at for event in _events(fight, each))
    return Cue(". ".join(texts), controls, acts)


def _step(fight: Fight) -> Step:
    at, occupied = fight["at"], _occupied(fight)
    cues = {each["id"]: _cue(fight, each) for each in standing(fight)}
    keypad = [
        Keypad(f"d{SEGMENTS} for {named(each)}", SEGMENTS, None, about(each, "segment-die"))
        for each in _unrolled(fight)[:1]
    ]
    coming = [segment for segment in occupied if segment > at]
    forward = segment_words(coming[0]) if coming else next_round(fight)
    forward = "roll for all" if keypad else forward
    if at == _DECLARE:
        text = "Enter any casting times below. Then each rolls: the die is their segment."
        return Step("Declare and roll", text, INDIVIDUAL.rule, forward, (), keypad, cues)
    now = [
        (event, each)
        for each in standing(fight)
        for event in _events(fight, each)
        if event.segment == at
    ]
    now.sort(key=lambda pair: pair[0].place)
    text = "Missiles and new spells first, then moves and melee; spells end last."
    return Step(
        "End of the round" if at == END_OF_ROUND else f"Segment {at}",
        text if now else "Nobody is left to act in this segment.",
        SEGMENT.rule,
        forward,
        [(named(each), event.text) for event, each in now],
        keypad,
        cues,
        [
            Button("End" if to == END_OF_ROUND else str(to), {"do": "jump", "to": to}, to == at)
            for to in occupied
        ],
        [Link("To hit", "adnd.to-hit")],
    )


def _advance(fight: Fight, roll: Roll) -> bool:
    unrolled = _unrolled(fight)
    for each in unrolled:
        each["initiative"] = roll(SEGMENTS)
    if unrolled and fight["at"] != _DECLARE:
        return True  # A latecomer may have rolled this very segment.
    coming = [segment for segment in _occupied(fight) if segment > fight["at"]]
    fight["at"] = coming[0] if coming else END_OF_ROUND
    return bool(coming)


def _close(fight: Fight) -> None:
    for each in fight["combatants"]:
        each["spell"] = next(reversed(_spells(fight, each)), None)


def _details(each: Combatant) -> list[Control]:
    die = Entry(f"d{SEGMENTS}", each["initiative"], about(each, "segment-die"))
    return [*attacks_menu(each), die, switch(each, "missile")]


ADND_INDIVIDUAL = Procedure(
    "AD&D individual initiative",
    "adnd.surprise",
    range(_DECLARE, END_OF_ROUND + 1),
    _step,
    _advance,
    _details,
    hurt=spells.interrupt,
    close=_close,
)
