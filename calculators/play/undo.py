"""Undo, as a bounded list of what each action changed."""

import json
from collections.abc import Iterator
from typing import Any

MOST_STEPS = 100
MOST_CHARACTERS = 200_000  # The last step is kept whatever its size, so an import can be undone.

Path = list[str | int]
Change = list[Any]  # [path, the value that was there]


def changes(old: Any, new: Any, path: Path) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from changes(old[key], new[key], [*path, key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(pair[0], pair[1], [*path, at])
    elif isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old:
        yield [[*path, len(old)]]  # No value: cut the list short here.
    else:
        yield [path, old]


def recorded(history: list[Any], old: Any, new: Any) -> list[Any]:
    step = list(changes(old, new, []))
    history = [*history, step][-MOST_STEPS:] if step else history
    while len(history) > 1 and len(json.dumps(history)) > MOST_CHARACTERS:
        history = history[1 + len(history) // 4 :]
    return history


def parts_changed(history: list[Any]) -> set[str]:
    """Which of the fight and the roster the next undo would change."""
    try:
        return {change[0][0] for change in history[-1]} & {"fight", "roster"}
    except (LookupError, TypeError):
        return set()


def undone(state: Any, step: Any) -> Any:
    """A damaged step raises a LookupError, TypeError or ValueError."""
    state = json.loads(json.dumps(state))
    for (*parents, last), *value in step:
        holder = state
        for key in parents:
            holder = holder[key]
        if value:
            holder[last] = value[0]
        else:
            del holder[last:]
    return state
