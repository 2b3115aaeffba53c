"""Who a stat line is about, and how many: "8 orcs", "Orc x8", "…guarded by six kobolds"."""

import re
from typing import NamedTuple

from calculators.core.fields import LEVELS
from calculators.stats.classes import CLASS_NAMES

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = (
    {word: value for value, word in enumerate(_NUMBERS.split(), 1)}
    | {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
    | {"dozen": 12, "pair": 2, "trio": 3}
)
_WORD = rf"(?:a )?(?:dozen|pair of|trio of)|(?:{'|'.join(_VALUES)})(?:-(?:{'|'.join(_VALUES)}))?"
_COUNT = r"(?:\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?|\d{1,3}(?:-| to )\d{1,3}|\d{1,99})"
_TIMES = r"(?: [xхｘ]| ?[×*✕✖]\ufe0f?)"
_LEADING = re.compile(
    rf"(?:(?P<open>\()?(?P<count>{_COUNT})(?(open)\))(?: ?[xх] | ?[×*✕✖] ?| )|(?P<word>{_WORD}) (?:\(\d+\) )?)"
    r"(?P<name>[^\W\d].*)",
    re.I,
)
_TRAILING = re.compile(
    rf"(?:{_TIMES} ?({_COUNT})| ?[(\[][x×]? ?({_COUNT})[x×]?[)\]])(?:\.?$|(?=,| \())", re.I
)
_FEW_WORDS = r"[a-z-]+(?: [a-z-]+){0,2}"
_PLURAL = re.compile(r"(?:s|men|folk|i|ae)\b", re.I)

_CLASS = (
    "|".join(sorted(CLASS_NAMES, key=len, reverse=True)) + r"|magic[ -]user|m-u|fighting[ -]man"
)
_LEVEL = r"(?:level|lvl?|l)\.? ?"
_ORDINAL = r"(?:st|nd|rd|th)"
CLASS_AND_LEVEL = re.compile(
    # "F4", "F 4;", "fighter, level 4"
    rf"(?<![\w'’/-])(?:(?P<a>{_CLASS})(?:(?<=\w\w)[ ,:]{{1,2}}(?:{_LEVEL})?| (?=\d+(?:[;,]|$)))?"
    rf"(?P<m>\d{{1,3}})(?:{_ORDINAL}(?: level)?|s)?"
    # "4th-level dwarf fighter"
    rf"|(?:(?P<n>\d{{1,3}}){_ORDINAL}[ -](?:level|lvl)\.?|{_LEVEL}(?P<o>\d{{1,3}})) "
    rf"(?:[\w-]{{3,9}} )??(?P<b>{_CLASS})s?)(?![\w'’]|[+-]\d)",
    re.I,
)
# Words that no name begins with, and that end one in a sentence.
_VERBS = (
    "is|are|was|were|has|have|be|will|contains?|holds?|here|there|inside|within|by|lives?|lairs?"
    "|sits?|stands?|waits?|lurks?|sleeps?|hides?|lies?|attacks?|dwells?|that|who|which|they|it"
)
_JOINTS = (
    rf"{_VERBS}|and|or|but|with|in|on|at|to|from|for|as|plus|also|armed|wearing|led|named|each|all"
)
_ARTICLES = re.compile("an?|the|their|his|her|its|this|these|some|several|another", re.I)
_PLACING = ("of", "in", "on", "at", "from", "near", "under", "behind", "around")
_MEASURE = re.compile(r"(?:feet|foot|ft|[gsc]p|rounds?|turns?|of)\b")
SENTENCE_END = re.compile(r"(?<!\b[SL]t|\b[MDJS]r)(?<!\b[A-Z])(?<!Sgt|apt|Mrs)[.!?][\"”’]? ")


class Named(NamedTuple):
    name: str
    number: str = ""  # As printed, but a word is given in figures.
    rest: str = ""
    guessed: bool = False


def class_of(word: str) -> str | None:
    return CLASS_NAMES.get(re.sub(r"[ -]", "", word.lower()))


def class_and_level(match: re.Match[str]) -> tuple[str | None, str]:
    return class_of(match["a"] or match["b"]), match["m"] or match["n"] or match["o"]


def names_class(text: str) -> bool:
    """With no other figure to go by: "Aldric F4" does, but "Fighter 2" and "Orc A1" are names."""
    match = CLASS_AND_LEVEL.search(text)
    if not match or int(class_and_level(match)[1]) > LEVELS[1]:
        return False
    if match["b"] or re.fullmatch(r"[FCT]\d+|(?i:mu ?|\w{3})\d+", match[0]):
        return bool(match["b"] or match.start() or match[0][:2].isupper())
    return text[: match.start()].endswith((", ", "(", ": "))


def is_prose(text: str) -> bool:
    words = [word for word in text.split() if word[0].islower()]
    ended = re.search(r'[.!?]["”’)]?$|[a-z]{4}[.!?] [A-Z]', text) is not None
    verb = any(re.fullmatch(_VERBS, word.strip(".,:")) for word in words)
    counted = bool(_LEADING.match(text) or _TRAILING.search(text))
    return (
        len(words) >= (7 if counted else 5)
        or (verb and len(words) > 1)
        or (ended and len(words) > 2 * counted)
    )


def counted(text: str, *, sure: bool = False) -> Named:
    """Unless `sure` that a stat line follows, "Two Bears" is somebody's name."""
    if (match := _TRAILING.search(text)) and match.start():
        return Named(text[: match.start()].rstrip(" ,"), match[1] or match[2], text[match.end() :])
    if not (match := _LEADING.fullmatch(text)):
        return Named(text)
    name = match["name"].rstrip(".")
    if match["count"]:
        return Named(name, match["count"])
    count = sum(_VALUES.get(word, 0) for word in re.split("[ -]", match["word"].lower()))
    plural = _PLURAL.search(name) and not name.startswith("of ")
    if (sure and (plural or name[0].islower())) or (plural and re.fullmatch(_FEW_WORDS, name)):
        return Named(name, str(count))
    return Named(text)


def _counted_in(words: list[str], joints: list[bool], at: int) -> Named | None:
    """ "6 kobolds", and perhaps "armed with spears", if a count stands at this word."""
    text = " ".join(words[at:])
    named = counted(text, sure=True)
    if not (named.number and _LEADING.match(text)) or joints[at + 1] or _MEASURE.match(named.name):
        return None
    end = next((n for n in range(at + 1, len(words)) if joints[n]), len(words))
    if end == len(words):
        return named
    plain = words[end] in ("armed", "with", "wearing", "in")
    own = words[at + 1 : end]
    # Any words after the plural are most likely the verb.
    size = next((n for n, word in enumerate(own, 1) if _PLURAL.search(word)), len(own))
    name = " ".join(own[:size]).removeprefix("of ")
    return Named(name, named.number, " ".join(words[end:]) if plain else "", not plain)


def _in_sentence(text: str) -> Named:
    """The last thing that a sentence names."""
    words = text.split()[-14:]
    joints = [bool(re.fullmatch(_JOINTS, word.lower().strip(","))) for word in words]
    last = max((at for at, joint in enumerate(joints[:-1]) if joint), default=-1)
    for at in reversed(range(len(words) - 1)):
        if named := _counted_in(words, joints, at):
            return named
        before = words[at - 1] if at else ""
        if not _ARTICLES.fullmatch(words[at]) or before in _PLACING:
            continue
        if at < last:
            break
        titled = at > last + 1 and before.istitle() and words[-1].istitle()  # "Grak the Bold"
        return counted(" ".join(words[at - 1 if titled else at + 1 :]))
    name = " ".join(words[last + 1 :][-4:])
    return counted(name)._replace(guessed=not name.istitle())


def subject(head: str, *, in_prose: bool) -> Named:
    """From all that stands before a stat line's first field."""
    sentences = SENTENCE_END.split(head.rstrip(" :;,-([.=\n"))
    text = sentences[-1].strip(" :;,-.")
    lead, colon, last = text.rpartition(": ")
    if colon and (is_prose(lead) or _LEADING.match(last)):
        text = last
    if in_prose:
        text = re.sub(r"^(?:and|or|plus|with) ", "", text)
    if is_prose(text) or re.search(rf"\b(?:{_VERBS}) (?:\d|(?:an?|the|{_WORD}) )", text):
        return _in_sentence(text)
    named = counted(text, sure=True)
    if named.number:
        name, *gear = re.split(r" (?=armed |wearing )", named.name, maxsplit=1)
        return named._replace(name=name, rest=";".join([*gear, named.rest]))
    first, _, rest = text.partition(" ")
    if _ARTICLES.fullmatch(first) and (rest[:1].islower() or first.islower()):
        return counted(rest, sure=True)
    return counted(rest, sure=True) if first == "The" and _LEADING.match(rest) else named
