"""One action against what the browser has stored: opening, undo and import, and what to save."""

from binascii import a2b_base64
from typing import NamedTuple

from calculators.core.errors import InputError
from calculators.core.inputs import Roll
from calculators.play import saving, undo
from calculators.play.act import Action
from calculators.play.actions import apply
from calculators.play.saving import LARGEST_FILE, Saved, UnreadableError
from calculators.play.shapes import ShapeError
from calculators.play.state import State, new_state


class Opened(NamedTuple):
    saved: Saved
    slot: int
    kept: dict[int, str]  # Every other slot, and why it is not the one in use.


_last_written: dict[str, Saved] = {}  # Spares reading back what was checked a moment ago.


def open_slots(slots: list[str]) -> Opened:
    """Play goes on in the first slot that can be read, or a new one. No other is ever written."""
    kept = dict.fromkeys(range(len(slots)), "it was saved while other data could not be opened")
    for slot, text in enumerate(slots):
        try:
            saved = _last_written.get(text) or saving.load(text)
        except UnreadableError as cause:
            kept[slot] = str(cause)
        else:
            del kept[slot]
            return Opened(saved, slot, kept)
    return Opened(Saved(new_state(), []), len(slots), kept)


def _imported(action: Action) -> State:
    try:
        if action["size"] > LARGEST_FILE:
            raise UnreadableError(f"it is larger than {LARGEST_FILE // 10**6} MB")
        return saving.load(a2b_base64(action["content"])).state
    except UnreadableError as cause:
        raise InputError(f"That file was not imported: {cause}. Nothing has changed.") from None


def _undone(saved: Saved) -> Saved:
    if not saved.undo:
        raise InputError("There is nothing to undo.")
    try:
        return Saved(saving.checked(undo.undone(saved.state, saved.undo[-1])), saved.undo[:-1])
    except (LookupError, TypeError, ValueError):
        raise InputError("That step cannot be undone: its record is damaged.") from None


def after(saved: Saved, action: Action, roll: Roll) -> Saved:
    """Raises `InputError`, and changes nothing, if the action is refused."""
    if action["do"] == "undo":
        return _undone(saved)
    state = _imported(action) if action["do"] == "import" else apply(saved.state, action, roll)
    try:
        state = saving.checked(state)  # Never save what could not be opened again.
    except ShapeError as error:
        raise InputError(f"That would pass a limit: {error}.") from None
    return Saved(state, undo.recorded(saved.undo, saved.state, state))


def text_to_store(saved: Saved) -> str:
    text = saving.for_storage(saved)
    _last_written.clear()
    _last_written[text] = saved
    return text
