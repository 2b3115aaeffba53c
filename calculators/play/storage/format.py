"""The saved format: the same in the browser's storage and in an exported file."""

import json
import re
from dataclasses import replace
from typing import Any, NamedTuple

from calculators.core.words import quoted
from calculators.play.model import State
from calculators.play.storage import undo
from calculators.play.storage.checking import checked
from calculators.play.storage.shapes import ShapeError, reader, written

FORMAT = "tenfoot"
VERSION = 2
LARGEST_FILE = 5_000_000
_DEEPEST = 24  # About twice what is ever saved, history included.


class Saved(NamedTuple):
    state: State
    document: dict[str, Any]  # The state as JSON has it, less the attack being made.
    undo: undo.History


class UnreadableError(ValueError):
    """Saved data that this version cannot open. The message is the cause."""


def saved(state: State, history: undo.History, before: Saved | None = None) -> Saved:
    """Encounters are many and seldom change, so they are taken from `before` where they can be."""
    same = before and before.state.encounters and state.encounters is before.state.encounters
    document = written(replace(state, attempt=None, encounters=() if same else state.encounters))
    if before and same:
        document["encounters"] = before.document["encounters"]
    return Saved(state, document, history)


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


def load(content: str | bytes, with_history: bool = True) -> Saved:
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
    steps = document.pop("undo", [])
    steps = steps if with_history and isinstance(steps, list) else []
    try:
        if version == 1:
            from calculators.play.storage.migrations import from_version_1  # Needed only once.

            return saved(*from_version_1(document, steps))
        return saved(checked(document), list(map(undo.as_text, steps)))
    except ShapeError as error:
        raise UnreadableError(f"it is damaged or past a limit: {error}") from None


def for_storage(saved: Saved) -> str:
    attempt = {"attempt": written(saved.state.attempt)} if saved.state.attempt else {}
    text = undo.as_text({"format": FORMAT, "version": VERSION, **saved.document, **attempt})
    return f'{text[:-1]},"undo":[{",".join(saved.undo)}]}}'


def _whole(saved: Saved) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, **saved.document}


def _on_one_line(saved: Saved) -> str:
    return json.dumps(_whole(saved), separators=(",", ":"), ensure_ascii=False) + "\n"


def _fits(text: str) -> bool:
    return len(text.encode(errors="surrogatepass")) <= LARGEST_FILE


def can_be_exported(saved: Saved) -> bool:
    """As a file that can be imported again."""
    return _fits(_on_one_line(saved))


def for_export(saved: Saved) -> str:
    """Laid out for reading, unless that alone would make it too large to import."""
    text = json.dumps(_whole(saved), indent=1, ensure_ascii=False) + "\n"
    return text if _fits(text) else _on_one_line(saved)
