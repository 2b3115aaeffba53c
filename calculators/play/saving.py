"""The saved format: the same in the browser's storage and in an exported file."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.core.words import quoted
from calculators.play import roster
from calculators.play.combatants import HIT_DICE
from calculators.play.rounds import SETTING_UP, SURPRISE, procedure, surprise_fields
from calculators.play.shapes import ShapeError, reader
from calculators.play.state import MOST_CREATURES, State, Typed, head_count
from calculators.swords.missiles import MOVES, WEAPONS

FORMAT = "tenfoot"
VERSION = 1
LARGEST_FILE = 5_000_000
_DEEPEST = 20  # About twice what is ever saved, history included.


class Saved(NamedTuple):
    state: State
    undo: list[Any]


class UnreadableError(ValueError):
    """Saved data that this version cannot open. The message is the cause."""


@lru_cache(1024)
def _respelled(field: Field[Any], text: str) -> str:
    return field.respell(text)


def _check_typed(typed: Typed, fields: Mapping[str, Field[Any]], *path: object) -> None:
    for name, text in typed.items():
        if name not in fields:
            raise ShapeError(f"has an unknown {quoted(name)}", *path)
        try:
            typed[name] = _respelled(fields[name], text)
        except InputError as error:
            raise ShapeError(f"is wrong ({str(error).rstrip('.')})", *path, name) from None


def checked(value: object) -> State:
    """A checked copy of a state, or a `ShapeError`."""
    state: State = reader(State)(value)
    fight, retainers = state["fight"], state["roster"]["retainers"]
    if head_count(fight) > MOST_CREATURES:
        raise ShapeError(
            f"has {head_count(fight)} creatures, and may have {MOST_CREATURES}", "fight"
        )
    if fight["at"] not in (
        procedure(fight).positions if fight["round"] else (SETTING_UP, SURPRISE)
    ):
        raise ShapeError("is not a step of this sequence", "fight", "at")
    ids = [each["id"] for each in fight["combatants"]] + [each["id"] for each in retainers]
    if len(set(ids)) < len(ids) or max(ids, default=0) > state["last_id"]:
        raise ShapeError("has ids that repeat, or that pass last_id")
    if fight["surprise"]:
        _check_typed(fight["surprise"], surprise_fields(fight), "fight", "surprise")
    for at, each in enumerate(fight["combatants"]):
        _check_typed({"hit_dice": each["hit_dice"]}, {"hit_dice": HIT_DICE}, "fight.combatants", at)
        if each["weapon"] not in ("", *WEAPONS) or each["move"] not in MOVES:
            raise ShapeError("has an unknown weapon or move", "fight.combatants", at)
    _check_typed(state["roster"]["loyalty"], roster.SHARED["loyalty"], "roster.loyalty")
    _check_typed(state["roster"]["morale"], roster.SHARED["morale"], "roster.morale")
    for at, retainer in enumerate(retainers):
        _check_typed(retainer["inputs"], roster.OWN, "roster.retainers", at, "inputs")
    return state


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise UnreadableError("one of its objects has the same key twice")
    return found


def _decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content), "surrogatepass")
    except UnicodeDecodeError:
        raise UnreadableError("its text is not in UTF-8 or UTF-16") from None


def _too_deep(text: str) -> bool:
    """In a browser, deep JSON overflows the stack and kills Python: no `RecursionError` comes."""
    unquoted = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    brackets = re.sub(r"[^][{}]+", "", unquoted).replace("{", "[").replace("}", "]")
    for _ in range(_DEEPEST):
        brackets = brackets.replace("[]", "")  # Each pass takes off the innermost level.
    return brackets.count("[") > _DEEPEST  # A file that was cut short leaves a few.


def _parsed(content: str | bytes) -> Any:
    text = (content if isinstance(content, str) else _decoded(content)).lstrip("\ufeff")
    if not text.strip():
        raise UnreadableError("it is empty")
    if _too_deep(text):
        raise UnreadableError("its brackets are nested far too deep")
    try:
        return json.loads(text, object_pairs_hook=_no_repeats)
    except UnreadableError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise UnreadableError(f"it is not JSON, or is cut short (see {place})") from None
    except ValueError:
        raise UnreadableError("it has a number far too large") from None


def load(content: str | bytes) -> Saved:
    document = _parsed(content)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise UnreadableError("it is not Tenfoot's saved data")
    try:
        version = reader(int)(document.pop("version", None))
    except ShapeError:
        version = 0
    if version > VERSION:
        raise UnreadableError(f"it is from a newer Tenfoot (format {quoted(str(version))})")
    if version < 1:
        raise UnreadableError("its format version is missing, or is not a whole number from 1 up")
    undo = document.pop("undo", [])
    try:
        return Saved(checked(document), undo if isinstance(undo, list) else [])
    except ShapeError as error:
        raise UnreadableError(f"it is damaged or past a limit: {error}") from None


def for_storage(saved: Saved) -> str:
    document = {"format": FORMAT, "version": VERSION, **saved.state, "undo": saved.undo}
    return json.dumps(document, separators=(",", ":"))


def for_export(state: State) -> str:
    document = {"format": FORMAT, "version": VERSION, **state}
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
