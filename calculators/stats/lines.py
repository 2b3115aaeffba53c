"""Pasted text as plain lines, without the marks of a PDF, a table or Markdown."""

import re
from typing import NamedTuple

from calculators.core.spelling import tidy
from calculators.stats.labels import is_label

_MARKS = re.compile(
    r"\*\*+|__+|(?<![\w)])[*_](?=[^\W\d])|(?<=[\w:.)])[*_](?![\w]| \d+\.?$)"
    r"|[☐□❑\xad]|(?<=[✖×x*\d])\ufe0f"
)
_LEAD = re.compile(
    r"(?:> ?)*(?:(#{1,6}) (?!at|of |app)|([-*] (?!\d+[;,)\[]|\d+$|\d*d\d+[;,)])|[•▶►▪●◦] ?))?",
    re.I,
)
_LINK = re.compile(
    r"\[([^\[\]]{1,80})\]\((?:https?:|[#/.])[^()\s]{0,200}\)|</?(?:b|i|em|strong|br|p) ?/?>"
)
_COUNT = re.compile(r"#|no\.?|qty|number", re.I)


class Line(NamedTuple):
    typed: str  # For a name, which is kept as it is.
    text: str
    mark: str = ""  # "#" for a Markdown heading, "-" for an item of a list.
    spaced: bool = False  # Whether a blank line stands above it.


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d)½", " 1/2", _LINK.sub(r"\1", tidy(text)))
    return " ".join(_MARKS.sub("", text).split())


def _row(cells: list[str], columns: list[str], between: str) -> str:
    """A table's row as a stat line."""
    if len(cells) == len(columns):
        pairs = zip(("Count" if _COUNT.fullmatch(c) else c for c in columns), cells, strict=True)
        filled = ((column, cell) for column, cell in pairs if cell.strip("-"))
        return "; ".join(f"{top}: {cell}" if is_label(top) else cell for top, cell in filled)
    ends = (f"{cell.rstrip(':')}: " if is_label(cell) else cell + between for cell in cells if cell)
    return "".join(ends).rstrip("; ")


def read_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    columns: list[str] = []
    spaced = False
    for raw in text.splitlines():
        typed = " ".join(raw.split())
        lead = _LEAD.match(typed)
        assert lead  # It matches nothing at the least.
        plain = _plain(typed[lead.end() :])
        if "|" in raw or "\t" in raw.strip():
            bar = "|" if "|" in raw else "\t"
            cells = [_plain(cell) for cell in raw.strip().strip("|").split(bar)]
            if sum(map(is_label, cells)) >= 2 and not re.search(r"[1-9]", plain):
                columns, plain = cells, ""
            elif not lead[0]:
                plain = _row(cells, columns, "; " if bar == "|" else " ")
        if not re.search(r"[^-=:;|_*`~ ]", plain):  # A rule, or a table's frame.
            plain = ""
        if typed:
            mark = "#" if lead[1] else "-" if lead[2] else ""
            lines.append(Line(typed, plain.strip("`"), mark, spaced))
        spaced = not typed
    return lines
