"""Undo, as a bounded list of what each action changed in the saved document."""

import json
from collections.abc import Iterator
from typing import Any

MOST_STEPS = 100
LONGEST_HISTORY = 200_000  # The last step is kept whatever its size, so an import can be undone.

Path = list[str | int]
# [path, what was there]; [path] alone, where a key or a list's tail is new; or
# [path, what was there, "removed"], for one entry taken out of a list.
Change = list[Any]
History = list[str]  # Each step as JSON text, so that no action has to write them all out again.

as_text = json.JSONEncoder(separators=(",", ":")).encode


def changes(old: Any, new: Any, path: Path) -> Iterator[Change]:
    if old is new or old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key, each in old.items():
            if key in new:
                yield from changes(each, new[key], [*path, key])
            else:
                yield [[*path, key], each]
        yield from ([[*path, key]] for key in new if key not in old)
    elif isinstance(old, list) and isinstance(new, list) and _grew(old, new):
        for at, each in enumerate(old):
            yield from changes(each, new[at], [*path, at])
        if len(new) > len(old):
            yield [[*path, len(old)]]
    elif isinstance(old, list) and isinstance(new, list) and (gone := _removed(old, new)):
        yield [[*path, gone[0]], old[gone[0]], "removed"]
    else:
        yield [path, old]


def _removed(old: list[Any], new: list[Any]) -> list[int]:
    """The place of the one entry that has gone, if that is the only difference."""
    pairs = enumerate(zip(old, new, strict=False))
    at = next((at for at, (was, now) in pairs if was != now), len(new))
    return [at] if len(old) == len(new) + 1 and old[at + 1 :] == new[at:] else []


def _grew(old: list[Any], new: list[Any]) -> bool:
    """Whether the old entries kept their places. If not, the whole list is the shorter record."""
    return len(new) == len(old) or (len(new) > len(old) and new[:1] == old[:1])


def step_back(old: Any, new: Any) -> str:
    return as_text(list(changes(old, new, [])))


def recorded(history: History, old: Any, new: Any) -> History:
    if old != new:
        history = [*history, step_back(old, new)][-MOST_STEPS:]
    while len(history) > 1 and sum(map(len, history)) + len(history) > LONGEST_HISTORY:
        history = history[1:]
    return history


def parts_changed(history: History) -> set[str]:
    """Which of the fight, the roster, the characters and the encounters an undo would change."""
    step = history[-1].replace('[["roster","characters"', '[["characters"') if history else ""
    return {
        part for part in ("fight", "roster", "characters", "encounters") if f'[["{part}"' in step
    }


def _changed(holder: Any, path: Path, value: list[Any]) -> Any:
    key, *deeper = path
    if not isinstance(holder, dict | list):
        raise TypeError(path)
    copy: Any = holder.copy()
    if deeper:
        copy[key] = _changed(holder[key], deeper, value)  # type: ignore[index]
    elif value[1:] and isinstance(holder, list):
        if key not in range(len(copy) + 1):
            raise IndexError(path)
        copy.insert(key, value[0])
    elif value:
        copy[key] = value[0]
    elif isinstance(holder, dict):
        del copy[key]
    else:
        del copy[key:]
    return copy


def undone(document: Any, step: Any) -> Any:
    """Shares all that is unchanged. A damaged step raises a LookupError, TypeError or ValueError."""
    for path, *value in step:
        document = _changed(document, path, value)
    return document
