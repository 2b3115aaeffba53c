"""The OD&D round, in words."""

from itertools import groupby

from calculators.odnd.fire import FIRE_DIE
from calculators.odnd.sequence import ROUND
from calculators.play.model import Mark
from calculators.play.sequences import spells
from calculators.play.sequences.free_round import surprised_side
from calculators.play.sequences.odnd import by_dexterity, fires_due, may_drop
from calculators.play.sequences.odnd_turn import (
    DECLARATION,
    MAGIC,
    Battle,
    Fighter,
    Stance,
    is_prone,
)
from calculators.view.tools.guides import guide
from calculators.view.tools.guides.guide import Guide, Offer, Step
from calculators.view.tools.widgets import Button, Control, Entry, about, keypad, switch
from calculators.view.tools.words import named, names, some

_STANCES: dict[Stance, str] = {"set": "Set", "parrying": "Parry", "rolling": "Drop and roll"}
_MISHAPS: dict[Mark, str] = {
    "disarmed": "Disarmed",
    "broken-weapon": "Weapon broken",
    "oily": "Oily",
}


def _order(combatants: list[Fighter]) -> str:
    """Equal Dexterity is simultaneous; unknown Dexterity is no tie."""
    ranks = []
    for dexterity, group in groupby(combatants, lambda each: each.sheet.dexterity):
        tied = list(group)
        together = ", at once" if dexterity and len(tied) > 1 else ""
        ranks.append(f"{names(tied)} ({dexterity or '?'}{together})")
    return " › ".join(ranks)


def _fire_lines(fight: Battle) -> list[tuple[str, str]]:
    burns = [
        f"{named(each, place)} rolled {roll}: {damage} damage, {'burns on' if on else 'now out'}"
        for each in fight.combatants
        for place, roll, damage, on in each.turn.burns
    ]
    return [("Fire", some(burns))] if burns else []


def _step(fight: Battle) -> Step:
    at, surprised, able = fight.at, surprised_side(fight), by_dexterity(fight)
    phase = ROUND.phases[at - 1]
    forward = guide.next_round(fight) if at == MAGIC else ROUND.phases[at].name.lower()
    lines = [("Dex", _order(able) or "nobody")]
    controls: list[Control] = []
    casters = list(filter(spells.is_casting, able)) if at == MAGIC else []
    if at == DECLARATION:
        controls = [
            Entry(
                f"Dex: {named(each)}",
                each.sheet.dexterity,
                about(each, "sheet", field="dexterity"),
                style="listed",
            )
            for each in fight.combatants
            if each.turn.asked_dexterity
        ]
    elif at == MAGIC:
        lines = [*_fire_lines(fight), ("Spells", _order(casters) or "none")]
        for each, place in fires_due(fight)[:1]:
            action = about(each, "burn", place)
            controls = [keypad(f"Fire on {named(each, place)}", FIRE_DIE, None, action)]
            lines, forward, casters = _fire_lines(fight), "roll for the fire", []
    return Step(
        phase.name,
        phase.text,
        ROUND.rule,
        forward,
        guide.free_round_line(surprised) + lines,
        controls,
        lit={each.id for each in casters},
        first=next((each for each in able if _may_counter(each)), None),
        idle=surprised,
    )


def _may_counter(each: Fighter) -> bool:
    return bool(each.turn.counter and each.turn.counter.place in each.up)


def _says(fight: Battle, each: Fighter) -> list[str]:
    return guide.declared_spell(each) + ["may counterattack"] * _may_counter(each)


def _stances(fight: Battle, each: Fighter, place: int) -> list[str]:
    turn = each.turn
    if not (turn.set or turn.parrying or turn.rolling):
        return []
    held = [stance for stance in _STANCES if place in turn.places(stance)]
    dropped = is_prone(fight, each, place) and "prone" not in each.creatures[place].marks
    return [*held, *["prone"] * dropped]


def _offer(fight: Battle, each: Fighter, place: int | None) -> Offer:
    places = each.up if place is None else [place]
    creatures = [each.creatures[at] for at in places]

    def stance(kind: Stance, among: list[int] = places) -> Button:
        on = {*among} <= {*each.turn.places(kind)}
        return switch(_STANCES[kind], about(each, kind, place), on)

    def mark(label: str, kind: Mark) -> Button:
        return switch(label, about(each, kind, place), all(kind in one.marks for one in creatures))

    any_time: list[Control] = []
    if each.side != surprised_side(fight):
        any_time = [stance("set"), stance("parrying"), *guide.spell_switches(each)]
    any_time.append(mark("Prone", "prone"))
    if len(places) == 1 or any(one.fire for one in creatures):
        any_time.append(
            switch("Burning", about(each, "fire", place), any(one.fire for one in creatures))
        )
    if burning := [at for at in places if may_drop(each, at)]:
        any_time.append(stance("rolling", burning))
    any_time += [
        switch(label, about(each, kind, place), True)
        for kind, label in _MISHAPS.items()
        if any(kind in one.marks for one in creatures)
    ]
    now = [Button("Counterattack", about(each, "counter"), style="go")] * _may_counter(each)
    return Offer(now, any_time, spells.is_casting(each))


ODND = Guide(_step, _says, _offer, ("bonus", "dexterity"), stances=_stances)
