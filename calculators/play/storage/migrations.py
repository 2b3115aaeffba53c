"""From format 1 to format 2, the undo history included."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from calculators.core.errors import InputError
from calculators.play import morale
from calculators.play.campaign.retainers import retainer_check
from calculators.play.model import SIDES, Combatant, Retainer, Roster, State
from calculators.play.sequences import SEQUENCES
from calculators.play.sequences.morale_rules import PERCENTILE
from calculators.play.storage import undo
from calculators.play.storage import version_1 as old
from calculators.play.storage.checking import checked
from calculators.play.storage.shapes import ShapeError, reader, written

Document = dict[str, Any]
_CREATURE_MARKS = ("engaged", "leader", "prone", "unloaded")


def _creature(creature: old.Creature, marks: list[str]) -> Document:
    hp, full = creature["hp"], creature["max_hp"]
    if hp is not None:
        full = max(hp, full or 0)
    return {
        "full": full,
        "wounds": full - hp if full and hp is not None else 0,
        "out": creature["out"],
        "fire": creature["fire"],
        "marks": [mark for mark in _CREATURE_MARKS if mark in marks],
    }


def _turn(each: old.Combatant, sequence: str) -> Document:
    turn: Document = {"broken_at": each["broken_at"]}
    if sequence == "swords":
        # Format 1 did not say which half was taken. The first is the likelier.
        half = 1 if each["move"] == "half" else None
        return turn | {
            "move": each["move"],
            "half": half,
            "shots": each["shots"],
            "spell": each["spell"],
        }
    if sequence == "adnd-individual":
        return turn | {
            "die": each["initiative"],
            "casting": each["casting"],
            "spell": each["spell"],
        }
    turn["casting"] = bool(each["casting"])
    if sequence == "odnd":
        creatures = list(enumerate(each["creatures"]))
        for stance in ("set", "parrying", "rolling"):
            turn[stance] = [place for place, _ in creatures if stance in each["marks"]]
        turn["burns"] = [
            {
                "place": place,
                "roll": burn["die"],
                "damage": burn["damage"],
                "burns_on": bool(one["fire"]),
            }
            for place, one in creatures
            if (burn := one["burn"])
        ]
    return turn


def _combatant(each: old.Combatant, sequence: str) -> Document:
    """Wounds taken under format 1 have had whatever check that release gave them."""
    marks = list[str](each["marks"])
    sheet = {
        "name": each["name"],
        "dexterity": each["dexterity"],
        "hd": each["hit_dice"] or None,
        "attacks_a_round": min(each["attacks"], 3),  # No more than that were ever played.
        "missile_weapon": each["weapon"] or None,
        "shoots": "missile" in marks,
        "split_move": "split-move" in marks,
        "melee_spells": "melee-spell" in marks,
    }
    made = {key: cast(Document, each)[key] for key in ("id", "side", "retainer")} | {
        "sheet": sheet,
        "creatures": [_creature(one, marks) for one in each["creatures"]],
        "turn": _turn(each, sequence),
    }
    combatant: Combatant[Any] = reader(Combatant, SEQUENCES[sequence].turn)(made)
    for creature in combatant.creatures:
        morale.settle_wounds(creature)
    return cast(Document, written(combatant))


def _retainer(each: old.Retainer, roster: old.Roster) -> Document:
    """Format 1 kept only the die, so the result is the one that it showed last."""
    retainer = Retainer(each["id"], each["name"], each["inputs"])
    if check := each["check"]:
        shared = Roster(roster["loyalty"], roster["morale"])
        retainer.check = retainer_check(shared, retainer, check["kind"], check["roll"])
    return cast(Document, written(retainer))


def _reopen_offers(state: State, fight: old.Fight) -> None:
    """An offer that was waiting is due again. Its die, if rolled, was AD&D's in any sequence."""
    for side in SIDES:
        was, nerve = fight["morale"][side], state.fight.camp(side).nerve
        if not was["waiting"]:
            continue
        met = morale.side_triggers(state.fight, side)
        nerve.settled = ()
        lone = [] if met else [each for each in state.fight.creatures(side) if not each.out]
        for creature in lone:
            creature.settled = ()
        if was["roll"]:
            groups = morale.checkers(state, PERCENTILE, side, None)
            nerve.verdicts = tuple(morale.verdicts(PERCENTILE, groups, was["roll"]))
            nerve.settled = tuple(met)
            for creature in lone:
                morale.settle_wounds(creature)


class _Migration:
    """Steps of a history share most of their parts, and each part is migrated only once."""

    def __init__(self) -> None:
        self._done: dict[tuple[int, ...], tuple[object, Document]] = {}

    def _once(self, make: Callable[[], Document], *parts: object) -> Document:
        key = tuple(map(id, parts))
        if key not in self._done:
            self._done[key] = parts, make()  # The parts are kept, so that their ids stay theirs.
        return self._done[key][1]

    def __call__(self, state: old.State) -> Document:
        fight, roster, sequence = state["fight"], state["roster"], state["fight"]["sequence"]
        combatants = [
            self._once(partial(_combatant, each, sequence), each, sequence)
            for each in fight["combatants"]
        ]
        retainers = [
            self._once(partial(_retainer, each, roster), each, *(shared if each["check"] else ()))
            for shared in [(roster["loyalty"], roster["morale"])]
            for each in roster["retainers"]
        ]
        camps = {
            side: _given(
                initiative=fight["initiative"][side],
                nerve=_given(settled=fight["morale"][side]["offered"]),
            )
            for side in SIDES
        }
        document = {
            "last_id": state["last_id"],
            "fight": _given(
                sequence=sequence,
                round=fight["round"],
                at=fight["at"],
                surprise=fight["surprise"],
                combatants=combatants,
                **camps,
            ),
            "roster": _given(
                loyalty=roster["loyalty"], morale=roster["morale"], retainers=retainers
            ),
        }
        if any(fight["morale"][side]["waiting"] for side in SIDES):
            whole = checked(document)
            _reopen_offers(whole, fight)
            return cast(Document, written(whole))
        return document


def _given(**values: object) -> Document:
    return {key: value for key, value in values.items() if value}


def from_version_1(document: Document, history: list[Any]) -> tuple[State, undo.History]:
    """The history is replayed into states; those are migrated, and compared afresh."""
    migrate, earlier = _Migration(), reader(old.State)(document)
    try:
        state = checked(migrate(earlier))
    except InputError as error:
        raise ShapeError(f"is wrong ({str(error).rstrip('.')})", "roster") from None
    after, steps = written(state), []
    with suppress(
        LookupError, TypeError, ValueError, AttributeError
    ):  # The history ends at damage.
        for step in reversed(history[-undo.MOST_STEPS :]):
            earlier = undo.undone(earlier, step)
            before = migrate(earlier)
            steps.append(undo.step_back(before, after))
            after = before
    return state, steps[::-1]
