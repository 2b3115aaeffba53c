"""Before round 1: surprise, and AD&D's reaction."""

from typing import Any

from calculators.adnd.reaction import Reaction
from calculators.core.catalog import find
from calculators.core.fields import Die, Field
from calculators.play.act import Act, Moves, out_of_date
from calculators.play.checks import made_check
from calculators.play.events import Reacted, Surprised
from calculators.play.model import SIDES, SURPRISE, Fight, typed
from calculators.play.sequence import Sequence


def surprise_fields(sequence: Sequence) -> dict[str, Field[Any]]:
    fields = find(sequence.surprise).inputs.fields
    names = (f"{side}_{part}" for side in SIDES for part in ("range", "roll"))
    return {name: fields[name] for name in names}


def surprise_sides(sequence: Sequence) -> int:
    die = surprise_fields(sequence)["party_roll"]
    assert isinstance(die, Die)
    return die.sides


def surprise_dice_missing(fight: Fight[Any], sequence: Sequence) -> list[str]:
    given = find(sequence.surprise).inputs(fight.surprise)
    return [
        name
        for name, field in surprise_fields(sequence).items()
        if field.is_dice and given.applies(field) and getattr(given, name) is None
    ]


def _tell_surprise(act: Act[Any]) -> None:
    if not surprise_dice_missing(act.fight, act.sequence):
        result = find(act.sequence.surprise).run(act.fight.surprise)
        act.tell(Surprised(result.text(result.headline)))


def roll_surprise(act: Act[Any]) -> bool:
    """False if there was no die left to roll."""
    missing = act.fight.at == SURPRISE and surprise_dice_missing(act.fight, act.sequence)
    if missing:
        act.fight.surprise |= {
            name: str(act.roll(surprise_sides(act.sequence))) for name in missing
        }
        _tell_surprise(act)
    return bool(missing)


def _surprise(act: Act[Any]) -> None:
    if act.fight.round:
        raise out_of_date()
    act.fight.at = SURPRISE
    if "field" in act.action:
        act.note(act.fight.surprise, surprise_fields(act.sequence))
        _tell_surprise(act)


def _note_speaker(act: Act[Any]) -> None:
    field = act.pick("field", {"charisma": Reaction.charisma, "modifier": Reaction.modifier})
    setattr(act.fight.reaction, field.name, act.read(field))


def _react(act: Act[Any]) -> None:
    reaction = act.fight.reaction
    if roll := act.typed_or_rolled(Reaction.roll):
        inputs = typed({"charisma": reaction.charisma, "modifier": reaction.modifier})
        reaction.check = made_check("adnd.reaction", inputs, roll)
        act.tell(Reacted(reaction.check))


MOVES: Moves = {"surprise": _surprise}
REACTION_MOVES: Moves = {"speaker": _note_speaker, "react": _react}
