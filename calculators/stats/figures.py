"""Armour class, hit dice, hit points and the other numbers of a stat line.

Each function takes a field's value, and returns whatever of it was not the figure.
"""

import re
from collections.abc import Callable
from functools import partial

from calculators.core import fields
from calculators.core.sheets import ASCENDING_FROM, WORST_DESCENDING
from calculators.stats.drafts import Draft, figure
from calculators.stats.routines import DICE

_SIGNED = r"([+-]? ?\d+)(?!\d|\.\d)"
_AC = re.compile(rf"\(?{_SIGNED}(?: ?[\[(] ?(?:aac )?([+-]?\d+) ?[\])]| ?/ ?(\d\d)\b)?", re.I)
# A second figure, which is neither dice nor the count of some attack.
_ANOTHER = re.compile(r" ?(?:/|to |-|, )? ?-?\d+(?![\dd]| ?[a-z×]|-\d)| or -?\d")
_HP_WORDS = r" ?(?:hps?|hit points?)\b"
_POINTS_FOR_DICE = re.compile(rf"\(?(\d*d\d+(?:[+-]\d+)?|\d+(?: ?- ?\d+)?){_HP_WORDS}\)?", re.I)
_HIT_DICE = re.compile(
    r"(1 ?/ ?\d|[½¼]|0?\.2?5|\d+(?:d\d+)?(?: ?[+-] ?\d+(?![\dd]|-\d))?)\**(?: ?(?:hd|hit dic?e)\b)?",
    re.I,
)
# "5", or three fives as "3x5" or "5 (x3)".
_POINTS = r"(?:(\d{1,2}) ?[x×] ?)?(\d+)(?!\d|\.\d)(?: ?\([x×] ?(\d{1,2})\))?"
_HP_LIST = re.compile(
    rf"{_POINTS}(?:(?:,? (?:and|&) |[,/] ?| ){_POINTS}"
    r"(?![%'\"’”a-z]|[-+]\d| ?×| (?!each|ea\b|and \d|hps?\b|resp)[a-z]))*",
    re.I,
)
_EACH = re.compile(rf"^(?:{_HP_WORDS})?(?:,? \(?(?:each|ea|apiece)\b\.?\)?)?", re.I)


def _armour_class(draft: Draft, text: str, *, ascending: bool = False) -> str:
    match = _AC.match(text)
    if not match:
        draft.doubt("Armour class", text)
        return text
    ac, rest = figure(match[1]), text[match.end() :]
    second = match[2] or match[3]
    paired = bool(second) and ASCENDING_FROM - ac - figure(second) in (0, 1)  # Some count from 19.
    if paired and ac > WORST_DESCENDING:  # "13 [6]"
        ac = figure(second)
        draft.doubt("Armour class", match[0], f"has the ascending one first, so {ac} was taken")
    elif (ascending or ac > WORST_DESCENDING) and ASCENDING_FROM - ac >= fields.ARMOUR_CLASSES[0]:
        ac = ASCENDING_FROM - ac
        outcome = f"looks ascending, so {ASCENDING_FROM} minus it, {ac}, was taken"
        draft.doubt("Armour class", match[1], outcome)
    elif (second and not paired) or _ANOTHER.match(rest):
        draft.doubt("Armour class", text, "gives several, and the first was taken")
    draft.values["ac"] = draft.within("Armour class", str(ac), fields.ARMOUR_CLASSES)
    # Not in "8, or 7 with shield", where the figure taken is without one.
    if re.match(r"\D*\bshield", rest, re.I) and not re.search(r"\b(?:no|without) sh", rest, re.I):
        draft.values["shield"] = True
    if (second and not paired) or _ANOTHER.match(rest):
        draft.notes.append(f"AC {text}")
        return text.partition(",")[2]
    return rest


def _hit_dice(draft: Draft, text: str) -> str:
    if points := _POINTS_FOR_DICE.match(text):
        if "hp" not in draft.values:
            _hit_points(draft, points[1])
        return text[points.end() :]
    match = _HIT_DICE.match(text)
    if not match:
        draft.doubt("Hit dice", text)
        return text
    printed, rest = match[1], text[match.end() :]
    span = re.fullmatch(r"(\d+) ?- ?(\d+)", printed)
    if span and figure(span[2]) > max(figure(span[1]), 2):  # "3-8" is a range, not a minus.
        printed = span[1]
    if printed != match[1] or _ANOTHER.match(rest) or re.match(r"[+-]\d| ?\(\d+\)", rest):
        draft.doubt("Hit dice", text, f"was taken as {printed[:9]}")
    if re.fullmatch(r"1d[2-4]", printed, re.I):  # Less than a whole hit die.
        if "hp" not in draft.values:
            _hit_points(draft, printed)
        return rest
    try:
        hit_dice = fields.HitDiceField().parse(re.sub(r"[dD]\d+", "", printed[:20]))
        draft.values["hd"] = hit_dice.text.replace("−", "-")
    except ValueError:
        draft.doubt("Hit dice", printed, "is out of range")
    return rest


def _hit_points(draft: Draft, text: str) -> str:
    match = DICE.match(text) or _HP_LIST.match(text)
    if not match:
        draft.doubt("Hit points", text)
        return text
    rest = _EACH.sub("", text[match.end() :])
    if re.match(r" ?\(?[x×.+]? ?\d+(?![\dd]| ?[a-z]|-\d)", rest):
        draft.doubt("Hit points", text, "was read only in part")
    if match.re is DICE:
        dice = draft.dice("Hit points", match[0])
        if dice and draft.within("Hit points", str(dice.high), fields.HIT_POINTS):
            draft.values["hp_dice"] = dice
        return rest
    points: list[int | None] = []
    for before, each, after in re.findall(_POINTS, match[0], re.I):
        points += [draft.within("Hit points", each, fields.HIT_POINTS)] * int(before or after or 1)
    if not 1 <= len(points) <= fields.COUNTS[1]:
        draft.doubt("Hit points", text)
    elif all(points):
        draft.values |= {"hp": tuple(points), "hp_dice": None}
    return rest


def _strength(draft: Draft, text: str) -> str:
    match = re.match(r"\d+(?: ?/ ?\d+%?| ?\(\d\d+%?\))?", text)
    try:
        draft.values["strength"] = fields.StrengthField().parse(match[0][:20] if match else "")
    except ValueError:
        draft.doubt("Strength", match[0] if match else text, "is not 3 to 18, or 18/01 to 18/00")
    return text[match.end() :] if match else text


def _number(key: str, field: str, limits: tuple[int, int], draft: Draft, text: str) -> str:
    match = re.match(rf"{_SIGNED}(?:st|nd|rd|th)?(?: ?\[[+-]?\d+\])?", text)
    if not match:
        draft.doubt(field, text)
        return text
    draft.values[key] = draft.within(field, match[1], limits)
    if _ANOTHER.match(text, match.end()):
        draft.doubt(field, text, "gives several, and the first was taken")
    return text[match.end() :]


FIGURES: dict[str, Callable[[Draft, str], str]] = {
    "ac": _armour_class,
    "aac": partial(_armour_class, ascending=True),
    "hd": _hit_dice,
    "hp": _hit_points,
    "strength": _strength,
    "thac0": partial(_number, "thac0", "THAC0", fields.THAC0S),
    "bonus": partial(_number, "bonus", "Combat bonus", fields.MODIFIERS),
    "dexterity": partial(_number, "dexterity", "Dexterity", fields.ABILITY_SCORES),
    "charisma": partial(_number, "charisma", "Charisma", fields.ABILITY_SCORES),
    "level": partial(_number, "level", "Level", (0, fields.LEVELS[1])),
}
