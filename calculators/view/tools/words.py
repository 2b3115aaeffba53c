"""Names in sentences, and each event in words. The log keeps these words as they were said."""

from collections.abc import Iterable
from typing import Any

from calculators.core.blows import D20
from calculators.core.sheets import Sheet
from calculators.core.words import apart, counted, listed, number
from calculators.play import events
from calculators.play.events import Event, Who, who
from calculators.play.figures import figure_text
from calculators.play.model import SIDES, Combatant, Condition, Out

# The blocks that Unicode keeps for right-to-left scripts, and its direction controls.
_MOST_LISTED = 20
OUT: dict[Out, str] = {
    "": "back in the fight",
    "down": "down",
    "absent": "down",
    "gone": "gone",
    "fled": "fled",
    "surrendered": "surrendered",
}
_FIGURES = {
    "class": "",
    "ac": "AC ",
    "hd": "HD ",
    "hp": "hp ",
    "thac0": "THAC0 ",
    "bonus": "bonus ",
    "strength": "Str ",
    "dexterity": "Dex ",
    "charisma": "Cha ",
    "attacks": "",
}
_HAPPENED = {
    "joined": "joins the fight",
    "spell-cast": "spell cast",
    "spell-lost": "spell lost",
    "spell-kept": "spell not lost after all",
    "alight": "alight",
    "put-out": "fire put out",
    "oily": "oily, but not alight",
    "disarmed": "disarmed",
}


def said(whom: Who) -> str:
    if whom.number:
        return f"{apart(whom.name)} #{whom.number}"
    return apart(whom.name) + ("" if whom.several is None else f" ×{whom.several}")


def named(each: Combatant[Any], place: int | None = None) -> str:
    return said(who(each, place))


def some(items: Iterable[str]) -> str:
    """A list that stays readable in a very large fight."""
    texts = list(items)
    more = len(texts) - _MOST_LISTED
    return ", ".join(texts[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def names(combatants: Iterable[Combatant[Any]]) -> str:
    return some(map(named, combatants)) or "nobody"


def condition_words(condition: Condition) -> str:
    return apart(condition.text) + (f" {condition.rounds}" if condition.rounds else "")


def needed(needs: Iterable[int]) -> str:
    """Such as "17+", or "15+ and 17+" for a routine."""
    return listed(
        number(each) + "+" * (each < D20) for each in dict.fromkeys(max(one, 1) for one in needs)
    )


def _attack(event: events.Attacked) -> str:
    swings = event.swings
    if not swings:
        return f"{said(event.who)} → {said(event.target)}: a hit, as called."
    using = listed(map(apart, dict.fromkeys(each.using for each in swings if each.using)))
    hits = sum(each.roll >= each.needs for each in swings)
    result = counted(hits, "hit") if hits and len(swings) > 1 else "hit" if hits else "miss"
    return (
        f"{said(event.who)} → {said(event.target)}{f', {using}' if using else ''}: "
        f"rolled {some(str(each.roll) for each in swings)}, "
        f"needing {needed(each.needs for each in swings)}. {result.capitalize()}."
    )


def _hit_points(event: events.HitPointsChanged) -> str:
    now = "" if event.hp is None else f"{number(event.hp)}/{event.full}"
    if event.how == "corrected":
        return f"{said(event.who)}: hit points corrected to {now}."
    change = f"{event.points} {'damage' if event.how == 'wounded' else 'healed'}"
    return f"{said(event.who)}: {change}{f', now {now}' if now else ''}."


def how_many(sheet: Sheet) -> str:
    count = sheet.count_dice or sheet.count
    return apart(sheet.name) + ("" if count == 1 else f" ×{count}")


def figures_words(sheet: Sheet, with_defence: bool = True) -> str:
    """What a sheet says, much as a stat line would."""
    texts = [
        f"{label}{figure_text(sheet, name).replace('-', '−') if label else figure_text(sheet, name)}"
        for name, label in _FIGURES.items()
        if figure_text(sheet, name) and (with_defence or name not in ("ac", "hp"))
    ]
    return " · ".join(map(apart, texts))


def _doubts(count: int) -> str:
    return f" {counted(count, 'doubt')} to check." if count else ""


def _encounters_read(event: events.EncountersRead) -> str:
    names = event.names
    into = f"the encounter “{apart(names[0])}”" if len(names) == 1 else f"{len(names)} encounters"
    if not event.foes:
        return f"Named {into}. Now add the foes."
    return f"Read {counted(event.foes, 'stat line')} into {into}.{_doubts(event.doubts)}"


def _imported(event: events.Imported) -> str:
    counts = {
        "character": event.characters,
        "retainer": event.retainers,
        "encounter": event.encounters,
    }
    came = [counted(count, kind) for kind, count in counts.items() if count]
    if event.creatures and event.added:
        came.insert(0, f"{counted(event.creatures, 'creature')} in the fight")
    elif event.creatures:
        stage = f"in round {event.round}" if event.round else "not yet begun"
        came.insert(
            0, f"a fight of {counted(event.creatures, 'creature')} ({event.sequence}, {stage})"
        )
    if event.fight_left_out:
        return (
            f"Added {listed(came) or 'nothing'}. The file's fight is left out while yours goes on."
        )
    if event.added:
        return f"Added {listed(came)}." if came else "All that the file holds is here already."
    return f"Imported {listed(came) or 'an empty file'}, in place of what was here."


def words(event: Event) -> str:
    match event:
        case events.Happened(whom, what):
            return f"{said(whom)}: {_HAPPENED[what]}."
        case events.Surprised(result):
            return f"Surprise. {result}."
        case events.Reacted(check):
            return f"Reaction: rolled {check.roll}. {check.result}."
        case events.InitiativeRolled(party, foe):
            return f"Initiative: party {party}, foes {foe}."
        case events.TooLate(whom, segment):
            return f"{said(whom)}: segment {segment} is already past."
        case events.Attacked():
            return _attack(event)
        case events.WeaponSaved(whom, needs, None):
            return f"{said(whom)}: the weapon's save of {needs}+ was not rolled."
        case events.WeaponSaved(whom, needs, roll):
            result = "holds" if (roll or 0) >= needs else "breaks"
            return f"{said(whom)}: the weapon {result} ({roll}, needing {needs}+)."
        case events.HitPointsRolled(whom, full):
            return f"{said(whom)}: {counted(full, 'hit point')} rolled."
        case events.HitPointsChanged():
            return _hit_points(event)
        case events.WentOut(whom, out):
            return f"{said(whom)}: {OUT[out]}."
        case events.Burned(whom, roll, burns_on):
            return f"Fire on {said(whom)}: rolled {roll}, {'burns on' if burns_on else 'goes out'}."
        case events.ConditionChanged(whom, (text, rounds), True):
            lasts = f" for {counted(rounds, 'round')}" if rounds else ""
            return f"{said(whom)}: {apart(text)}{lasts}."
        case events.ConditionChanged(whom, (text, _)):
            return f"{said(whom)}: no longer {apart(text)}."
        case events.MoraleDue(side):
            return f"{SIDES[side]}: a morale check is due."
        case events.MoraleRolled(whom, check):
            return f"Morale of {some(map(said, whom))}: rolled {check.roll}. {check.result}."
        case events.SheetRead(sheet):
            return (
                f"{how_many(sheet)}: {figures_words(sheet) or 'added'}.{_doubts(len(sheet.doubts))}"
            )
        case events.EncountersRead():
            return _encounters_read(event)
        case events.Imported():
            return " ".join((_imported(event), *event.moved))
    raise TypeError(event)
