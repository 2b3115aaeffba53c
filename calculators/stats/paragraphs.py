"""Lines put back together, where a PDF's column or a block's layout broke them."""

import re
from itertools import accumulate

from calculators.stats.labels import STRONG, VITAL, Label, depths, find_labels
from calculators.stats.lines import Line
from calculators.stats.naming import counted, is_prose

_KEY = re.compile(
    r"(?:(?:room|area|cave|location|encounter|hex) #?[a-z]?\d{0,3}[a-z]?(?:[.:)]| -|$| (?=(?-i:[A-Z])))"
    r"|(?-i:[A-Z]{0,2}-?\d{1,3}[a-zA-Z]?|[A-Za-z])(?:[.:)]| -)(?= |$)"
    r"|\d{1,3}(?-i:[a-z] (?<!x )(?=[A-Z])))",
    re.I,
)
_DANGLES = re.compile(r"(?:[,;/+(×&-]|\b(?:and|or|by|plus|with|of|to|the|an?))$")
_FREE_TEXT = ("special", "attacks", "damage", "missiles", "other")


def room_key(line: Line) -> str:
    match = _KEY.match(line.text)
    return match[0] if match and not re.match(r"[Dd]: |[SIWC]: \d", line.text) else ""


class _Joiner:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        text = "\n".join(line.text for line in lines)
        self.starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self.depth = depths(text)
        self.labels: list[list[Label]] = [[] for _ in lines]
        self.split = set()  # Lines that begin within a label, or with its value.
        at = 0
        for label in find_labels(text):
            while self.starts[at + 1] <= label.start:
                at += 1
            self.labels[at].append(label)
            if label.end >= self.starts[at + 1]:
                self.split.add(at + 1)

    def labelled(self, at: int) -> bool:
        """Whether the line begins with a label."""
        if at >= len(self.lines) or not self.labels[at]:
            return False
        return self.labels[at][0].start - self.starts[at] <= (self.lines[at].text[0] in "([")

    def _resumes(self, at: int, seen: set[str]) -> bool:
        """Whether a block goes on, with fields that it still lacks, within a few lines."""
        first = next((each for each in range(at, at + 4) if self.labelled(each)), None)
        if first is None or any(self.lines[each].mark == "#" for each in range(at, first)):
            return False
        keys: set[str] = set()
        for each in range(at, min(first + 12, len(self.lines))):
            if each > first and not self.labelled(each):
                break
            keys |= {label.key for label in self.labels[each]}
        return not keys & seen

    def _goes_on(self, at: int, seen: set[str], last: str, block: bool) -> bool:
        """Whether a line belongs to the stat line above it."""
        line, above = self.lines[at], self.lines[at - 1].text
        labels = [each for each in self.labels[at] if not self.depth[each.start]]
        again = {each.key for each in labels} & seen
        if self.labelled(at):
            return not (self.labels[at][0].key in seen and self._begins_anew(at, seen))
        if again & VITAL or line.spaced or line.mark:
            return block and not again and self._resumes(at, seen)
        if re.fullmatch(r"[\d ,]+", line.text) or re.match(
            r"[(\[+/]|(?:or|and|plus|each)\b", line.text
        ):
            return True
        head = (
            line.text[: self.labels[at][0].start - self.starts[at]]
            if self.labels[at]
            else line.text
        )
        if (
            self.labels[at]
            and head.endswith("(")
            and self.labels[at][0].kind in VITAL
            and last != "hd"
        ):
            return False
        if _DANGLES.search(above):
            return (
                not above.endswith(";")
                or bool(labels)
                or not (line.text[0].isupper() or counted(line.text).count)
            )
        if labels and (";" in head or re.match(r"[\d/d+-]+[,)]", head)):
            return True
        if block and self._resumes(at, seen):
            return True
        wraps = (
            last in _FREE_TEXT
            and not above.endswith(".")
            and not {each.kind for each in labels} & STRONG
        )
        if wraps and labels and head.endswith(", "):
            return True
        if (
            re.match(r"\d*d\d+(?![\d+]* [a-z]+s$)|\d+-\d+(?!\d* [a-z]+s$)", line.text)
            and above[-1].isalpha()
        ):
            return True
        return (
            wraps
            and line.text[0].islower()
            and (len(above) > 30 or block)
            and (above[-1].isalpha() or (is_prose(line.text) and last == "special"))
        )

    def _begins_anew(self, at: int, seen: set[str]) -> bool:
        ahead = (label for labels in self.labels[at : at + 8] for label in labels[:8])
        return any(label.key in seen and label.kind in VITAL for label in ahead)

    def _prose_goes_on(self, at: int, prose: bool) -> bool:
        line, above = self.lines[at], self.lines[at - 1]
        if line.spaced or line.mark or above.mark == "#":
            return False
        if line.text.startswith("(") and self.labelled(at):
            return not room_key(above) or prose
        return (
            prose
            and not self.labelled(at)
            and not room_key(line)
            and not re.search(r"[.!?:][\"”’)]?$", above.text)
        )

    def paragraphs(self) -> list[Line]:
        groups: list[tuple[Line, list[str]]] = []
        seen: set[str] = set()
        last, rows, prose = "", 0, False
        for at, line in enumerate(self.lines):
            within = self.depth[self.starts[at]] > 0
            if not at:
                joins = False
            elif within or (at in self.split and not self.labelled(at)):
                joins = True
            elif seen:
                joins = self._goes_on(at, seen, last, rows > 1)
            else:
                joins = self._prose_goes_on(at, prose)
            if not joins:
                groups.append((line, [line.text]))
                seen, last, rows, prose = set(), "", 0, False
            else:
                self._add(groups[-1][1], at)
            labels = self.labels[at]
            head = line.text[: labels[0].start - self.starts[at]] if labels else line.text
            prose = (
                prose
                or is_prose(head)
                or bool(
                    room_key(line)
                    and re.search(r"\w[.:] .* [a-z]", line.text[len(room_key(line)) :])
                )
            )
            outside = [each for each in labels if not self.depth[each.start]]
            if outside and (seen or not prose or len(outside) > 1):
                seen |= {each.key for each in outside}
                last = outside[-1].kind
                rows += self.labelled(at)
            elif labels and not seen and not self.depth[self.starts[at + 1] - 1]:
                prose = prose or bool(
                    re.search(r"\),? [a-z][^()]*$", line.text) and _DANGLES.search(line.text)
                )
        return [
            first if len(parts) == 1 else first._replace(typed="", text="".join(parts))
            for first, parts in groups
        ]

    def _add(self, parts: list[str], at: int) -> None:
        text, above = self.lines[at].text, parts[-1]
        if re.search(r"[a-z]-$", above[-2:]) and text[0].islower():
            # A hyphen that only the line's end made, unless it is one of a compound's.
            kept = re.search(r"(?:-\w+|\b(?:two|half|magic|men|man))-$", above[-20:], re.I)
            parts[-1] = above if kept else above[:-1]
        elif not (re.search(r"\d[-+/]$", above[-2:]) and text[0].isdigit()):
            parts.append(
                "\n" if self.labelled(at) and at not in self.split and text[0] != "(" else " "
            )
        parts.append(text)


def paragraphs(lines: list[Line]) -> list[Line]:
    """A line that was joined to others has nothing in `typed`."""
    return _Joiner([line for line in lines if line.text]).paragraphs()
