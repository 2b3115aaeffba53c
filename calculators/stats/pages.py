"""A page's rooms: which lines are headings, which are names, and which are only prose."""

import re
from typing import NamedTuple

from calculators.stats.entries import Entry, entries_in
from calculators.stats.labels import find_labels
from calculators.stats.lines import Line
from calculators.stats.naming import SENTENCE_END, counted, is_prose
from calculators.stats.paragraphs import paragraphs, room_key

_PLACE = re.compile(
    r"\b(?:room|hall|chamber|cave|cavern|lair|crypt|tomb|cell|corridor|kitchen|barracks|ambush|encounter|camp|level|entrance)s?\b",
    re.I,
)
_LONGEST_TITLE = 60


class _Item(NamedTuple):
    kind: str  # "heading", "prose", "title", "group" or "stats"
    line: Line
    entry: Entry = Entry("")


def _heading(line: Line) -> tuple[str, str]:
    """A room's key and title, and whatever follows them on the line."""
    key = room_key(line)
    if not key:
        return "", line.text
    rest = line.text[len(key) :].strip()
    title = re.match(r"([^.:;()]{1,60}?)(?:[.:]| -)(?: |$)", rest) or re.match(
        r"([A-Z][A-Z'’ -]{2,60}) (?=[A-Z][a-z]|A [a-z]|\d)", rest
    )
    after = rest[title.end() :] if title else rest
    labels = find_labels(rest[:200])
    if (
        title
        and not is_prose(title[1])
        and not (labels and labels[0].start <= title.end())
        and not counted(title[1]).count
    ):
        return f"{key.strip()} {title[1]}", after
    if labels or is_prose(rest) or counted(rest).count or entries_in(rest[:200]):
        return key.strip(" .:)-"), rest
    return line.text.rstrip(":."), ""


def _items(line: Line) -> list[_Item]:
    heading, text = _heading(line)
    items = [_Item("heading", line._replace(text=heading))] if heading else []
    line = line._replace(text=text, typed="") if heading else line
    if not text:
        return items
    if entries := entries_in(text):
        return items + [_Item("stats", line, entry) for entry in entries]
    if is_prose(text) or (not line.typed and not heading):
        return [*items, _Item("prose", line)]
    if counted(text).count and line.mark != "#":
        return [*items, _Item("group", line, Entry(text))]
    return [*items, _Item("prose" if heading else "title", line)]


def _is_nameless(item: _Item) -> bool:
    entry = item.entry
    return (
        item.kind == "stats"
        and not entry.head.strip("([ :;")
        and all(field[0] != "name" for field in entry.fields)
    )


def _give_names(items: list[_Item]) -> list[_Item]:
    """A block's name stands above it, perhaps with a description between."""
    named: list[_Item] = []
    for item in items:
        if _is_nameless(item):
            back = next(
                (n for n in range(1, min(len(named), 6) + 1) if named[-n].kind != "prose"), 0
            )
            above = named[-back] if back else None
            if named and named[-1].kind == "prose" and named[-1].line.text.endswith(":"):
                item = item._replace(entry=item.entry._replace(head=named.pop().line.text))
            elif above and (
                above.kind in ("title", "group")
                or (above.kind == "stats" and not above.entry.fields)
            ):
                told = " ".join(each.line.text for each in named[len(named) - back + 1 :])
                del named[-back:]
                remarks = f"{told} {item.entry.remarks}"
                item = item._replace(
                    entry=item.entry._replace(head=above.line.text, remarks=remarks)
                )
            elif named and named[-1].kind == "prose":
                last = SENTENCE_END.split(named[-1].line.text)[-1]
                item = item._replace(entry=item.entry._replace(head=last))
        named.append(item)
    return named


def _is_heading(item: _Item, above: _Item | None, below: _Item | None) -> bool:
    """A short line may as well be somebody's name, so it takes some sign of a title."""
    text = item.line.text
    if item.line.mark == "#" or text.endswith(":"):
        return True
    if below is None or len(text) > _LONGEST_TITLE:
        return False
    if below.kind in ("prose", "heading") or _PLACE.search(text):
        return below.kind != "heading" or above is None or above.kind != "title"
    printed = below.kind == "stats" and any(field[0] == "hd" for field in below.entry.fields)
    listed = above is not None and above.kind == "title" and not item.line.spaced
    return not listed and (printed or (text.isupper() and below.kind != "title" and len(text) > 4))


def rooms(lines: list[Line]) -> list[tuple[str, list[Entry | str]]]:
    """Each heading and what stands beneath it, of which plain text is a name."""
    items = _give_names([item for line in paragraphs(lines) for item in _items(line)])
    if not any(item.kind in ("stats", "group") for item in items):
        return [("", [line.typed for line in lines])]
    found: list[tuple[str, list[Entry | str]]] = [("", [])]
    remarks: list[str] = []
    for at, item in enumerate(items):
        above, below = items[at - 1] if at else None, items[at + 1] if at + 1 < len(items) else None
        room = found[-1][1]
        # "Infravision: 60'", or a list of such, beneath a creature.
        trait = item.kind in ("title", "prose") and re.match(r"[^:.]{1,30}: \S", item.line.text)
        if trait and above and (above.kind == "stats" or remarks):
            remarks.append(item.line.text)
            if not (
                below
                and below.kind in ("title", "prose")
                and re.match(r"[^:.]{1,30}: \S", below.line.text)
            ):
                last = room[-1]
                assert isinstance(last, Entry)
                room[-1] = last._replace(remarks=" ".join([last.remarks, *remarks]))
                remarks = []
        elif item.kind == "heading" or (item.kind == "title" and _is_heading(item, above, below)):
            found.append((item.line.text.rstrip(":"), []))
        elif item.kind == "title":
            if not item.line.text.isdigit():  # A page's number.
                room.append(item.line.typed)
        elif item.kind != "prose":
            room.append(item.entry)
    return [room for room in found if room[1]]
