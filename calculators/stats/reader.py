"""Stat lines, typed characters and plain names, to sheets."""

from calculators.core.errors import InputError
from calculators.core.sheets import LONGEST_NAME, Sheet

LONGEST_TEXT = 20_000


def read_page(text: str) -> list[tuple[str, tuple[Sheet, ...]]]:
    """The sheets of `read_stats`, under the headings that they stand beneath."""
    if not isinstance(text, str) or not text.strip() or len(text) > LONGEST_TEXT:
        raise InputError("Stat lines: type a name, or paste a stat line.", "text")
    names = filter(None, (" ".join(line.split()) for line in text.splitlines()))
    return [("", tuple(Sheet(name[:LONGEST_NAME]) for name in names))]


def read_stats(text: str) -> tuple[Sheet, ...]:
    return tuple(sheet for _, sheets in read_page(text) for sheet in sheets)
