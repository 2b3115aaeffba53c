"""Where each creature's text begins and ends, among headings and prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from calculators.stats.labels import STRONG, VITAL, Label, brackets, depths, find_labels
from calculators.stats.naming import CLASS_AND_LEVEL, SENTENCE_END, is_prose, names_class
from calculators.stats.routines import DICE, WEAPON

_CUTS = (
    SENTENCE_END,
    re.compile(r"\n"),
    re.compile(r"; "),
    re.compile(r", "),
    re.compile(r"(?<=[\d)\]]) "),
)


class Entry(NamedTuple):
    head: str  # All that stands before its first field.
    fields: tuple[tuple[str, str, str], ...] = ()  # Each one's kind, label and value.
    in_prose: bool = False
    remarks: str = ""


class _Paragraph:
    def __init__(self, text: str) -> None:
        self.text = text
        self.labels = find_labels(text)
        self.starts = [label.start for label in self.labels]
        self.depth = depths(text)
        self.pairs = brackets(text)
        self.opens = sorted(self.pairs)

    def _close(self, label: Label, start: int) -> int | None:
        """The end of the brackets that a stat line stands in."""
        at = bisect_left(self.opens, label.start)
        near = reversed(self.opens[max(at - 4, 0) : at])
        ends = (self.pairs[each] for each in near if each >= start)
        return next((end for end in ends if end > label.start), None)

    def _restarts(self, at: int, seen: set[str]) -> bool:
        """One field twice may be an aside, as in "AC 6 (AC 4 with shield)". Two are a new line."""
        label = self.labels[at]
        ahead = [
            each
            for each in self.labels[at : at + 5]
            if self.depth[each.start] == self.depth[label.start]
        ]
        again = {each.key for each in ahead} & seen
        before = self.text[max(label.start - 60, self.labels[at - 1].end) : label.start]
        named = re.search(r"[.;] [^.;]+[:(] ?$|[.;,] [A-Z][a-z]+ $", before)
        return label.key in seen and bool(again & VITAL) and (len(again) > 1 or bool(named))

    def _cut(self, at: int) -> int:
        """Between one line's last field and the next line's name."""
        start, end = self.labels[at - 1].end, self.labels[at].start
        gap = self.text[start:end].rstrip(" :;,.([\n")
        for pattern in _CUTS:
            cuts = [
                cut.end()
                for cut in pattern.finditer(gap)
                if self.depth[start + cut.start()] <= self.depth[start]
            ]
            if cuts:
                return start + cuts[0 if pattern in (_CUTS[0], _CUTS[-1]) else -1]
        return end

    def _extent(self, first: int, start: int) -> tuple[list[Label], int, int]:
        """The labels of the entry that begins with this one, where it ends, and the next label."""
        label = self.labels[first]
        close = self._close(label, start)
        if close is not None:
            after = bisect_left(self.starts, close)
            follows = after < len(self.labels) and not self.text[close : self.starts[after]].strip(
                ")]([:;,- \n"
            )
            if follows or re.match(r"[:,] [^(]{0,20}\dd\d", self.text[close + 1 : close + 30]):
                close = None  # "Ogre (hp 19): AC 5"
        own, seen = [label], {label.key}
        level = self.depth[label.start] if close is not None else self.depth[start]
        for at in range(first + 1, len(self.labels)):
            each = self.labels[at]
            if close is not None and each.start > close:
                return own, close, at
            if self._restarts(at, seen):
                return own, self._cut(at), at
            if self.depth[each.start] <= level or (each.kind in STRONG and each.key not in seen):
                own.append(each)
                seen.add(each.key)
        return own, len(self.text) if close is None else close, len(self.labels)

    def _first(self, at: int, start: int) -> int | None:
        """The label that opens a stat line. Prose has words like "damage" and "move" too."""
        for index in range(at, len(self.labels)):
            label = self.labels[index]
            before = self.text[max(start, label.start - 200) : label.start]
            run = self.labels[index : index + 2]
            if label.kind in STRONG and not is_prose(SENTENCE_END.split(before)[-1]):
                return index
            apart = not before.strip() or before.rstrip(" ")[-1] in "([:;,.-\n"
            between = self.text[label.end : run[-1].start]
            listed = (
                len(run) > 1
                and len(between) < 60
                and not SENTENCE_END.search(between)
                and self.depth[run[1].start] >= self.depth[label.start]
            )
            if apart and label.kind == "hp" and before.endswith("("):
                return index
            if listed and (apart or ({each.kind for each in run} <= STRONG and len(between) < 12)):
                return index
            if (
                not is_prose(before)
                and len(self.text) < 200
                and label.kind in ("attacks", "damage")
                and DICE.search(self.text, label.end)
                and not is_prose(self.text)
            ):
                return index
        return None

    def entries(self) -> Iterator[Entry]:
        at: int | None = 0
        start = 0
        while at is not None and (at := self._first(at, start)) is not None:
            own, end, at = self._extent(at, start)
            ends = [label.start for label in own[1:]] + [end]
            fields = tuple(
                (label.kind, self.text[label.start : label.end], self.text[label.end : stop])
                for label, stop in zip(own, ends, strict=True)
            )
            head = self.text[start : own[0].start].lstrip(")] ")
            kinds = {label.kind for label in own}
            aside = self.text[end : end + 1] in (")", "]")
            if kinds & STRONG or (kinds & {"attacks", "damage"} and not is_prose(head)):
                tail = self.text[end + 1 :] if aside and at == len(self.labels) else ""
                yield Entry(head, fields, start > 0, SENTENCE_END.split(tail)[0])
            start = end


def entries_in(text: str) -> list[Entry]:
    """The stat lines of one paragraph."""
    found = list(_Paragraph(text).entries())
    if found or len(text) > 300:
        return found
    armed = WEAPON.search(text) and re.search(r"[a-z\d] \(?\d*d\d", text) and not is_prose(text)
    classed = names_class(text) and not is_prose(CLASS_AND_LEVEL.sub("", text).rstrip("."))
    return [Entry(text)] if armed or classed else []
