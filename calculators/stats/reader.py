"""Stat lines, typed characters and plain names, to sheets.

The text passes through `lines` (marks removed), `paragraphs` (broken lines joined), `pages`
(headings and prose set aside), `entries` (one creature's fields) and `creatures` (its sheet).
"""

from calculators.core.errors import InputError
from calculators.core.sheets import Sheet
from calculators.stats.creatures import sheet_for
from calculators.stats.lines import read_lines
from calculators.stats.pages import rooms

LONGEST_TEXT = 20_000


def _checked(text: object) -> str:
    if not isinstance(text, str):
        cause = f"a {type(text).__name__} cannot be read here. Use text"
    elif len(text) > LONGEST_TEXT:
        cause = f"{len(text):,} characters is too long. Use {LONGEST_TEXT:,} at most"
    elif not text.strip():
        cause = "type a name, or paste a stat line"
    else:
        return text
    raise InputError(f"Stat lines: {cause}.", "text")


def read_page(text: str, shows_headings: bool = True) -> list[tuple[str, tuple[Sheet, ...]]]:
    """The sheets under each heading that has any. Those above the first are under ""."""
    found = rooms(read_lines(_checked(text)), shows_headings)
    return [(heading, tuple(map(sheet_for, entries))) for heading, entries in found]


def read_stats(text: str) -> tuple[Sheet, ...]:
    return tuple(sheet for _, sheets in read_page(text, shows_headings=False) for sheet in sheets)
