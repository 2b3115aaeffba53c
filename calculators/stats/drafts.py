"""A sheet while it is being read, with what was guessed or could not be read."""

from typing import Any

from calculators.core.dice import Dice, read_dice
from calculators.core.sheets import LONGEST_NAME, LONGEST_NOTE, MOST_DOUBTS, Sheet

_LONGEST_QUOTE = 40
_MOST_DIGITS = 9


def figure(digits: str) -> int:
    """A signed whole number. Any that is far too long is merely out of range."""
    bare = digits.lstrip("+- ")
    size = int(bare) if len(bare) < _MOST_DIGITS else 10**_MOST_DIGITS
    return -size if digits.startswith("-") else size


class Draft:
    def __init__(self, name: str = "") -> None:
        self.values: dict[str, Any] = {"name": name}
        self.notes: list[str] = []
        self.weapons: list[str] = []  # Those that no label stood before.
        self._doubts: dict[str, None] = {}

    def doubt(self, field: str, seen: str, outcome: str = "could not be read") -> None:
        quote = seen if len(seen) <= _LONGEST_QUOTE else seen[: _LONGEST_QUOTE - 1] + "…"
        self._doubts[f"{field}: “{quote}” {outcome}."] = None

    def within(self, field: str, digits: str, limits: tuple[int, int]) -> int | None:
        if limits[0] <= figure(digits) <= limits[1]:
            return figure(digits)
        self.doubt(field, digits, "is out of range")
        return None

    def dice(self, field: str, text: str) -> Dice | None:
        try:
            return read_dice(text)
        except ValueError:
            self.doubt(field, text)
            return None

    def _cut(self, field: str, text: str, longest: int) -> str:
        if len(text) > longest:
            self.doubt(field, text, f"was cut to {longest:,} characters")
        return text[:longest].rstrip()

    def sheet(self) -> Sheet:
        name = self._cut("Name", self.values["name"], LONGEST_NAME)
        note = self._cut("Note", "; ".join(filter(None, self.notes)), LONGEST_NOTE)
        doubts = list(self._doubts)
        if len(doubts) > MOST_DOUBTS:
            doubts[MOST_DOUBTS - 1 :] = [
                f"{len(doubts) - MOST_DOUBTS + 1} more things are in doubt."
            ]
        return Sheet(**self.values)._replace(name=name, note=note, doubts=tuple(doubts))
