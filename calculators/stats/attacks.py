"""A list of attacks, such as "2 claws 1-3, bite 1d6" or "longsword +1 1d8+1, bow 1d6"."""

import re
from itertools import groupby

from calculators.core.dice import read_dice
from calculators.core.fields import MODIFIERS, Field
from calculators.core.sheets import LONGEST_NAME, MOST_ATTACKS, Attack
from calculators.core.words import quoted, signed

_BETWEEN = re.compile(r"[,;/&]|(?<![^\W\d])(?:and|or)(?![^\W\d])", re.I)
_DAMAGE = re.compile(
    r"(?<![\w+-])(?:\d*d\d+|\d+ ?(?:-|to) ?\d+)(?: ?[+-] ?\d+(?![\dd]| ?-))?"
    r"|(?<= )(?<![+×-] )(?<!\bx )\d+$|^\d+$",
    re.A | re.I,
)
_TIMES = re.compile(r"^(\d+) ?[x×]?(?= |$)|(?<![^\W\d])[x×] ?(\d+)\b", re.I)
_BONUS = re.compile(r"[+-] ?\d+", re.A)
_STRAY = re.compile(r"(?:\bx\b|[ ×+-])+$", re.I)  # As in "bite - 1d6".
MISSILES = re.compile(
    r"(?<!\bel)bows?\b"
    r"|\b(?:sling|dart|javelin|arrow|bolt|quarrel|boulder|rock|thrown|hurled|missile)s?\b",
    re.I,
)


def _taken(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """The first match, and the text without it."""
    match = pattern.search(text)
    return match, f"{text[: match.start()]} {text[match.end() :]}".strip() if match else text


def _one_kind(text: str) -> list[Attack]:
    spaced = re.sub(r"(?<=\d)[x×](?=d?\d)", " x ", re.sub(r"[():]", " ", text))
    damage, rest = _taken(_DAMAGE, " ".join(spaced.split()))
    times, rest = _taken(_TIMES, rest)
    bonus, rest = _taken(_BONUS, rest)
    name = " ".join(_STRAY.sub("", rest).split())
    if re.search(r"\d", name):
        raise ValueError(f"{quoted(text.strip())} has a figure too many")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"{quoted(name)} has more than {LONGEST_NAME} characters")
    plus = int(bonus[0].replace(" ", "")) if bonus else 0
    count = int(times[1] or times[2]) if times else 1
    if not MODIFIERS[0] <= plus <= MODIFIERS[1] or not 1 <= count <= MOST_ATTACKS:
        raise ValueError(f"{quoted(text.strip())} has a figure out of range")
    dice = read_dice(damage[0]) if damage else None
    return [Attack(name, plus, dice, bool(MISSILES.search(name)))] * count


def attacks_text(attacks: tuple[Attack, ...]) -> str:
    """As `AttacksField` reads them."""
    kinds = []
    for each, alike in groupby(attacks):
        count = len(list(alike))
        parts = [each.name, signed(each.bonus) * bool(each.bonus), str(each.damage or "")]
        text = " ".join(filter(None, parts))
        if text.isdigit():  # After an x, a lone figure would pass for a count.
            kinds += [text] * count
        else:
            kinds.append(text if text and count == 1 else f"{count} x {text}".strip())
    return ", ".join(kinds)


class AttacksField(Field[tuple[Attack, ...]]):
    accepts = "names with any bonus and damage, such as “sword +1 1d8+1, 2 claws 1-3”"
    longest = MOST_ATTACKS * (LONGEST_NAME + 20)  # Room for whatever `attacks_text` writes.

    def __init__(self) -> None:
        super().__init__("Attacks", "")

    def parse(self, text: str) -> tuple[Attack, ...]:
        kinds = [part for part in _BETWEEN.split(text) if part.strip()]
        attacks = tuple(each for part in kinds for each in _one_kind(part))
        if len(attacks) > MOST_ATTACKS:
            raise ValueError(f"there are {len(attacks)}, and a sheet holds {MOST_ATTACKS}")
        return attacks

    def blank(self) -> tuple[Attack, ...]:
        return ()
