"""Moving a fight along, whichever sequence it follows."""

from typing import Any

from calculators.adnd.sequence import GROUP_DIE
from calculators.core.catalog import find
from calculators.core.errors import InputError
from calculators.core.fields import Die, Field
from calculators.core.inputs import Roll
from calculators.core.surprise import SURPRISE_DIE
from calculators.core.words import span
from calculators.play import initiative
from calculators.play.act import Act, handles, out_of_date
from calculators.play.group_round import ADND_GROUP
from calculators.play.individual_round import ADND_INDIVIDUAL
from calculators.play.odnd_round import ODND
from calculators.play.state import SIDES, Combatant, Fight, is_up, new_fight
from calculators.play.steps import Control, Keypad, Menu, Procedure, Step
from calculators.play.swords_round import SWORDS, settle_initiative
from calculators.swords.sequence import INITIATIVE_DIE

PROCEDURES = {
    "odnd": ODND,
    "swords": SWORDS,
    "adnd-group": ADND_GROUP,
    "adnd-individual": ADND_INDIVIDUAL,
}
SETTING_UP, SURPRISE = 0, 1  # The positions before round 1.

_LASTING_MARKS = {"leader", "split-move", "melee-spell", "missile"}


def procedure(fight: Fight) -> Procedure:
    return PROCEDURES[fight["sequence"]]


def surprise_fields(fight: Fight) -> dict[str, Field[Any]]:
    fields = find(procedure(fight).surprise).inputs.fields
    return {
        f"{side}_{part}": fields[f"{side}_{part}"] for side in SIDES for part in ("range", "roll")
    }


def _surprise_dice_missing(fight: Fight) -> list[str]:
    given = find(procedure(fight).surprise).inputs(fight["surprise"])
    return [
        name
        for name, field in surprise_fields(fight).items()
        if field.is_dice and given.applies(field) and getattr(given, name) is None
    ]


def _surprise_step(fight: Fight) -> Step:
    calculator, typed = find(procedure(fight).surprise), fight["surprise"]
    result, given = calculator.run(typed), calculator.inputs(typed)
    ranges = {str(top): span(1, top) if top else "Never" for top in range(SURPRISE_DIE + 1)}
    controls: list[Control] = []
    for side, label in SIDES.items():
        surprised_on, die = getattr(given, f"{side}_range"), getattr(given, f"{side}_roll")
        action = {"do": "surprise", "field": f"{side}_range"}
        controls.append(Menu(f"{label} surprised on", ranges, str(surprised_on), action))
        if surprised_on:
            action = {"do": "surprise", "field": f"{side}_roll"}
            controls.append(Keypad(f"{label} d{SURPRISE_DIE}", SURPRISE_DIE, die, action))
    if _surprise_dice_missing(fight):
        title, text, forward = (
            "Surprise",
            "Each side rolls, unless it lies in wait.",
            "roll surprise",
        )
    else:
        title, text, forward = result.text(result.headline), result.then, "round 1"
    if fight["sequence"] == "swords":
        text += " (This sequence has no surprise rule, so the OD&D one stands in.)"
    return Step(title, text, f"{calculator.page}#the-check", forward, (), controls)


def current_step(fight: Fight) -> Step | None:
    """None while the fight is being set up."""
    if fight["round"]:
        return procedure(fight).step(fight)
    return _surprise_step(fight) if fight["at"] == SURPRISE else None


def make_ready(fight: Fight, roll: Roll) -> None:
    ready = procedure(fight).ready
    if ready and fight["round"]:
        ready(fight, roll)


def _forget_round(each: Combatant) -> None:
    each["move"], each["shots"], each["initiative"] = "none", [], None
    each["casting"], each["broken_at"] = 0, None


def _begin_round(fight: Fight, roll: Roll) -> None:
    close = procedure(fight).close
    if close and fight["round"]:
        close(fight)
    fight["round"] += 1
    fight["at"] = procedure(fight).positions[0]
    initiative.clear(fight)
    for each in fight["combatants"]:
        spell = each["spell"]
        lost = each["broken_at"] is not None or not is_up(each)
        if spell and (lost or spell["round"] < fight["round"]):
            each["spell"] = None
        _forget_round(each)
    make_ready(fight, roll)


@handles("next")
def next_step(act: Act) -> None:
    fight = act.fight
    for side in SIDES:
        if fight["morale"][side]["roll"]:
            fight["morale"][side]["waiting"] = False
    if fight["round"]:
        if not procedure(fight).advance(fight, act.roll):
            _begin_round(fight, act.roll)
    elif not fight["combatants"]:
        raise InputError("Add someone to the fight first.")
    elif fight["at"] == SURPRISE and (missing := _surprise_dice_missing(fight)):
        fight["surprise"] |= {name: str(act.roll(SURPRISE_DIE)) for name in missing}
    else:
        _begin_round(fight, act.roll)


@handles("jump")
def jump(act: Act) -> None:
    fight = act.fight
    to = act.one_of("to", procedure(fight).positions if fight["round"] else ())
    if fight["sequence"] == "swords" and to > 1:
        settle_initiative(fight, act.roll)
    fight["at"] = to


@handles("initiative")
def side_die(act: Act) -> None:
    fight = act.fight
    swords = fight["sequence"] == "swords"
    if swords and initiative.rolled(fight) and not initiative.winner(fight):
        initiative.clear(fight)  # After a tie, both roll again.
    die = act.read(Die("Initiative", INITIATIVE_DIE if swords else GROUP_DIE))
    fight["initiative"][act.side()] = die
    if swords and fight["round"] and fight["at"] == 1 and initiative.winner(fight):
        fight["at"] += 1


@handles("surprise")
def surprise(act: Act) -> None:
    fight = act.fight
    if fight["round"]:
        raise out_of_date()
    fight["at"] = SURPRISE
    if "field" in act.action:
        field = act.pick("field", surprise_fields(fight))
        fight["surprise"][field.name] = field.respell(act.text)


def _set_up(act: Act, combatants: list[Combatant]) -> Fight:
    fight = act.state["fight"] = new_fight()
    fight["sequence"], fight["combatants"] = act.fight["sequence"], combatants
    for each in combatants:
        _forget_round(each)
        each["spell"] = None
        each["marks"] = [mark for mark in each["marks"] if mark in _LASTING_MARKS]
        for creature in each["creatures"]:
            creature["fire"], creature["burn"] = "", None
    return fight


@handles("sequence")
def choose_sequence(act: Act) -> None:
    """Starts the rounds again, with the same combatants and wounds."""
    if act.pick("value", PROCEDURES) is not procedure(act.fight):
        fight = _set_up(act, act.fight["combatants"])
        fight["sequence"], fight["morale"] = act.action["value"], act.fight["morale"]


@handles("new-fight")
def begin_new_fight(act: Act) -> None:
    party = [each for each in act.fight["combatants"] if each["side"] == "party"]
    for each in _set_up(act, party)["combatants"]:
        for creature in each["creatures"]:
            creature["out"] = "absent" if creature["hp"] == 0 else ""
