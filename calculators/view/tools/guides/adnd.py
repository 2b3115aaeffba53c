"""The two AD&D rounds, in words."""

from typing import Any

from calculators.adnd import sequence as rules
from calculators.adnd.initiative import NAMES
from calculators.adnd.segments import END_OF_ROUND, ORDINALS, segment_name, segment_words
from calculators.adnd.surprise import own_words
from calculators.play.model import Combatant, Fight
from calculators.play.sequences import adnd, group, individual, initiative, spells
from calculators.play.sequences.individual import DECLARE, Battle, Deed, Fighter
from calculators.view.tools.guides import guide
from calculators.view.tools.guides.guide import Guide, Offer, Step
from calculators.view.tools.widgets import Button, Control, Entry, Menu, about, keypad
from calculators.view.tools.words import named, names, some

_FIGURES = ("thac0", "strength", "dexterity")


def _own_surprise(fight: Fight[Any]) -> list[tuple[str, str]]:
    """For those whose Dexterity sets them apart from the party."""
    usual, apart = adnd.free_segments(fight), dict[int, list[Combatant[Any]]]()
    for each in fight.standing("party"):
        if each.sheet.dexterity:
            apart.setdefault(each.sheet.dexterity, []).append(each)
    return [
        (f"Dex {score}", f"{names(those)}: {own_words(lead)}")
        for score, those in apart.items()
        if (lead := adnd.free_segments(fight, score)) != usual
    ]


def _attacks_menu(fight: Fight[Any], each: Combatant[Any]) -> list[Control]:
    options = {str(count): str(count) for count in range(1, len(ORDINALS) + 1)}
    action = about(each, "sheet", field="attacks_a_round")
    return [Menu("Attacks a round", options, str(each.sheet.attacks_a_round), action)]


def _group_step(fight: Fight[Any]) -> Step:
    everyone, first = fight.standing(), group.first_side(fight)
    if not initiative.rolled(fight):
        text = "Say what each will do, and mark spells with Cast. Then the higher die goes first."
        keypads = guide.side_keypads(fight, rules.GROUP_DIE)
        return Step("Declare", text, rules.GROUP.rule, "roll initiative", (), keypads)
    casters = list(filter(spells.is_casting, everyone))
    extra = [each for each in everyone if each.sheet.attacks_a_round > 1 and not each.turn.casting]
    lines = [guide.dice_line(fight)]
    lines += [("Then spells", names(casters))] * bool(casters)
    lines += [("Extra attacks", names(extra))] * bool(extra)
    text = "In its turn a side moves, attacks and begins its spells."
    return Step(NAMES[first or "both"], text, rules.GROUP.rule, guide.next_round(fight), lines)


GROUP = Guide(
    _group_step,
    lambda fight, each: guide.declared_spell(each),
    lambda fight, each, place: Offer((), guide.spell_switches(each), spells.is_casting(each)),
    _FIGURES,
    _attacks_menu,
    surprise_lines=_own_surprise,
)


def _deed_words(deed: Deed) -> str:
    if deed.earlier:
        return f"{ORDINALS[deed.earlier]} attack"
    return {"begins": "begins the spell", "ends": "spell takes effect"}.get(deed.kind, "")


def _says(fight: Battle, each: Fighter) -> list[str]:
    first, texts = individual.first_segment(fight, each), []
    if first and each.turn.late:
        texts.append(f"too late for segment {first}")
    elif first:
        coming = [deed.segment for deed in individual.deeds(fight, each) if deed.kind != "ends"]
        segments = ("end" if at == END_OF_ROUND else str(at) for at in coming or [first])
        texts.append(f"segment {', '.join(segments)}")
    for end in individual.spells_of(fight, each):
        later = f" of round {end.round}" if end.round > fight.round else ""
        if not individual.holds(fight, each, end):
            texts.append("spell lost")
        elif later or end.at >= fight.at:
            texts.append(f"spell ends in {end.at}{later}")
    if each.turn.casting and not first:
        texts += guide.declared_spell(each)
    return list(dict.fromkeys(texts))


def _offer(fight: Battle, each: Fighter, place: int | None) -> Offer:
    at, turn = fight.at, each.turn
    now: list[Control] = []
    any_time: list[Control] = []
    if at == DECLARE and not individual.busy_all_round(fight, each):
        any_time.append(Entry("Spell, in segments", turn.casting or None, about(each, "cast")))
    elif turn.late:
        now.append(Button("Act now", about(each, "hold", value=min(at, rules.SEGMENTS))))
    elif individual.first_segment(fight, each) == at < rules.SEGMENTS and not each.has_begun:
        later = {str(to): f"Until {to}" for to in range(at + 1, rules.SEGMENTS + 1)}
        now.append(Menu("Hold", {"": "Hold…"} | later, "", about(each, "hold"), "bare"))
    exposed = individual.is_exposed(fight, each)
    if exposed or turn.broken_at is not None:
        any_time.append(guide.spell_lost_switch(each))
    return Offer(now, any_time, exposed and turn.broken_at is None)


def _individual_step(fight: Battle) -> Step:
    at, occupied, sides = fight.at, individual.occupied(fight), rules.SEGMENTS
    keypads = [
        keypad(f"d{sides} for {named(each)}", sides, None, about(each, "segment-die"))
        for each in individual.unrolled(fight)[:1]
    ]
    coming = [segment for segment in occupied if segment > at]
    forward = segment_words(coming[0]) if coming else guide.next_round(fight)
    forward = "roll for all" if keypads else forward
    if at == DECLARE:
        text = "Tap a caster's row for the casting time. Then each rolls: the die is their segment."
        return Step("Declare and roll", text, rules.INDIVIDUAL.rule, forward, (), keypads)
    now = individual.now(fight)
    deeds = some(f"{named(each)} {_deed_words(deed)}".strip() for each, deed in now)
    jumps = {"": "Jump", str(DECLARE): "Declare"}
    jumps |= {str(to): segment_name(to) for to in occupied}
    return Step(
        segment_name(at),
        "Missiles and new spells first, then moves and melee; spells end last.",
        rules.SEGMENT.rule,
        forward,
        [("Who", deeds or "nobody is left to act")],
        keypads,
        [Menu("Jump to", jumps, "", {"do": "jump"}, "bare")],
        {each.id for each, _ in now},
    )


def _details(fight: Battle, each: Fighter) -> list[Control]:
    return [
        *_attacks_menu(fight, each),
        Entry(f"Initiative d{rules.SEGMENTS}", each.turn.die, about(each, "segment-die")),
        guide.sheet_switch("Shoots", each, "shoots", each.sheet.shoots),
    ]


INDIVIDUAL = Guide(
    _individual_step, _says, _offer, _FIGURES, _details, surprise_lines=_own_surprise
)
