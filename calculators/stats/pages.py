"""A page's rooms: which lines are headings, which are names, and which are only prose."""

import re
from itertools import takewhile
from typing import NamedTuple

from calculators.stats.entries import Entry, about_it, entries_in
from calculators.stats.labels import find_labels, split_outside
from calculators.stats.lines import Line
from calculators.stats.naming import SENTENCE_END, counted, is_prose, subject
from calculators.stats.paragraphs import paragraphs, room_key

_PLACE = re.compile(
    r"\b(?:room|hall|chamber|cave|cavern|lair|crypt|tomb|cellar|corridor|kitchen|barracks|ambush"
    r"|encounter|camp|level|entrance)s?(?:$| of | \d)",
    re.I,
)
_TRAIT = re.compile(r"[^:.]{1,30}: \S")  # "Infravision: 60'"
_LONGEST_TITLE = 60


class _Item(NamedTuple):
    kind: str  # "heading", "prose", "title", "group", "stats" or "trait"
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
        and not counted(title[1]).number
    ):
        return f"{key.strip()} {title[1]}", after
    if labels or is_prose(rest) or counted(rest).number or entries_in(rest[:200]):
        initial = re.fullmatch(r"[A-Z]\.", key) and not (is_prose(rest) or rest[0].isdigit())
        return ("", line.text) if initial else (key.strip(" .:)-"), rest)
    return line.text.rstrip(":."), ""


def _items(line: Line) -> list[_Item]:
    heading, text = _heading(line)
    items = [_Item("heading", line._replace(text=heading))] if heading else []
    line = line._replace(text=text, typed="") if heading else line
    if not text:
        return items
    if entries := entries_in(text):
        return items + [_Item("stats", line, entry) for entry in entries]
    groups = split_outside(r"[,;](?: and)? | and ", text.rstrip("."))
    if len(groups) > 1 and all(counted(each).number and not is_prose(each) for each in groups):
        return items + [_Item("group", line, Entry(each)) for each in groups]
    if is_prose(text) or (not line.typed and not heading):
        return [*items, _Item("prose", line)]
    if counted(text).number and line.mark != "#":
        return [*items, _Item("group", line, Entry(text))]
    return [*items, _Item("prose" if heading else "title", line)]


def _is_nameless(item: _Item) -> bool:
    named = item.entry.head.strip("([ :;") or any(each.kind == "name" for each in item.entry.fields)
    return item.kind == "stats" and not named


def _with_name(entry: Entry, above: list[_Item]) -> Entry:
    """A block's name stands above it, perhaps with a description between. It is taken out."""
    told = [item.line.text for item in takewhile(lambda item: item.kind == "prose", above[:-7:-1])]
    if told and told[0].endswith(":"):
        return entry._replace(head=above.pop().line.text)
    at = len(above) - len(told) - 1
    if at >= 0 and above[at].kind in ("title", "group", "stats") and not above[at].entry.fields:
        head = above[at].entry.head or above[at].line.text
        del above[at:]
        return entry._replace(head=head, remarks=" ".join([*reversed(told), entry.remarks]))
    last = SENTENCE_END.split(told[0])[-1] if told else ""
    return entry._replace(head=last) if subject(last, in_prose=True).number else entry


def _items_of(lines: list[Line]) -> list[_Item]:
    items: list[_Item] = []
    for line in paragraphs(lines):
        for item in _items(line):
            above = items[-1].kind if items else ""
            if _is_nameless(item):
                item = item._replace(entry=_with_name(item.entry, items))
            elif (
                item.kind in ("title", "prose")
                and above in ("stats", "trait")
                and _TRAIT.match(item.line.text)
            ):
                item = item._replace(kind="trait")
            elif item.kind == "prose" and above == "stats" and (more := about_it(item.line.text)):
                entry = items[-1].entry
                items[-1] = items[-1]._replace(
                    entry=entry._replace(remarks=f"{entry.remarks} {more}")
                )
            items.append(item)
    return items


def _is_heading(item: _Item, above: _Item | None, below: _Item | None) -> bool:
    """A short line may as well be somebody's name, so it takes some sign of a title."""
    text = item.line.text
    if item.line.mark == "#" or text.endswith(":"):
        return True
    if below is None or len(text) > _LONGEST_TITLE:
        return False
    if below.kind in ("prose", "heading") or _PLACE.search(text):
        return below.kind != "heading" or above is None or above.kind != "title"
    printed = any(field.kind == "hd" for field in below.entry.fields) and bool(
        re.search("[:(;]", below.line.text)
    )
    listed = above is not None and above.kind == "title" and not item.line.spaced
    return not listed and (printed or (text.isupper() and below.kind != "title" and len(text) > 4))


def _may_be_a_name(item: _Item | None) -> bool:
    """Of a line that was taken for a heading."""
    if item is None or item.kind != "title" or item.line.mark == "#":
        return False
    text = item.line.text
    return len(text.split()) <= 2 and not text.endswith(":") and not _PLACE.search(text)


def rooms(lines: list[Line], shows_headings: bool) -> list[tuple[str, list[Entry | str]]]:
    """Each heading and what stands beneath it, of which plain text is a name."""
    items = _items_of(lines)
    if not any(item.kind in ("stats", "group") for item in items):
        return [("", [line.typed for line in lines])]
    found: list[tuple[str, list[Entry | str]]] = [("", [])]
    for at, item in enumerate(items):
        above, below = items[at - 1] if at else None, items[at + 1] if at + 1 < len(items) else None
        if item.kind == "heading" or (item.kind == "title" and _is_heading(item, above, below)):
            found.append((item.line.text.rstrip(":"), []))
        elif item.kind == "title" and not item.line.text.isdigit():  # Not a page's number.
            found[-1][1].append(item.line.typed)
        elif item.kind in ("stats", "group"):
            later = (items[n] for n in range(at + 1, len(items)))
            traits = [
                each.line.text for each in takewhile(lambda each: each.kind == "trait", later)
            ]
            entry = item.entry._replace(remarks=" ".join([item.entry.remarks, *traits]))
            if not shows_headings and not found[-1][1] and _may_be_a_name(above):
                entry = entry._replace(title=found[-1][0])
            found[-1][1].append(entry)
    return [room for room in found if room[1]]
