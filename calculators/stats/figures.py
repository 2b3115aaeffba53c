"""One creature's fields, read into its sheet."""

import re
from collections.abc import Callable
from typing import Any

from calculators.core.dice import read_dice
from calculators.core.fields import (
    ABILITY_SCORES,
    ARMOUR_CLASSES,
    COUNTS,
    HIT_POINTS,
    LEVELS,
    MODIFIERS,
    THAC0S,
    HitDiceField,
    StrengthField,
)
from calculators.core.sheets import LONGEST_NAME, LONGEST_NOTE, Sheet
from calculators.stats import naming
from calculators.stats.doubts import Doubts, figure
from calculators.stats.entries import Entry
from calculators.stats.labels import ALIGNMENT, brackets, split_outside
from calculators.stats.routines import DICE, WEAPON, is_weapon, read_routine, read_weapons

_WORST_AC = 10
_ASCENDING_FROM = 20
_NUMBERS = {
    "thac0": ("THAC0", THAC0S),
    "bonus": ("Combat bonus", MODIFIERS),
    "dexterity": ("Dexterity", ABILITY_SCORES),
    "charisma": ("Charisma", ABILITY_SCORES),
    "level": ("Level", (0, LEVELS[1])),
}
_SIGNED = r"([+-]? ?\d+)(?![\d]|\.\d)"
_OTHER_AC = r"(?: ?[\[(] ?(?:aac )?([+-]?\d+) ?[\])]| ?/ ?(\d\d)\b)?"
_HP_WORDS = r"(?: ?(?:hps?|hit points?)\b)?"
_HIT_DICE = re.compile(
    r"(1 ?/ ?\d|[½¼]|0?\.2?5|\d+(?:d\d+)?(?: ?[+-] ?\d+(?![\dd]|-\d))?)[*]*(?: ?(?:hd|hit dic?e)\b)?",
    re.I,
)
_HP_LIST = re.compile(
    r"\d+(?![\d.]\d)(?:(?:,? (?:and|&) |[,/] ?| )\d+(?![\d%'\"’”]|d\d|[-+]\d| ?[x×]| (?!each|ea\b|and \d|hps?\b|resp)[a-z]|[a-z]))*",
    re.I,
)


def _trimmed(text: str) -> str:
    """Without the punctuation, or half a pair of brackets, that cutting it out left."""
    paired = {at for pair in brackets(text).items() for at in pair}
    kept = re.sub(r"[()\[\]]", lambda mark: mark[0] if mark.start() in paired else " ", text)
    return " ".join(kept.split()).strip(" ;,:.").removesuffix(" -")


def _alignment(text: str) -> str | None:
    if not re.fullmatch(rf"{ALIGNMENT}|n|neutrality", text, re.I):
        return None
    words = re.split("[ -]", text.upper())
    key = words[0] if len(text) < 3 else "".join(word[0] for word in words)
    return "N" if key in ("TN", "NN") else key if key[0] != "T" else None


class _Reading:
    """Each field's method takes its value, and returns whatever of it was not the figure."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.doubts = Doubts()
        self.notes: list[str] = []
        self.weapons: list[str] = []

    def ac(self, text: str, *, ascending: bool = False) -> str:
        match = re.match(rf"\(?{_SIGNED}{_OTHER_AC}", text, re.I)
        if not match:
            self.doubts.add("Armour class", text)
            return text
        ac, rest = figure(match[1]), text[match.end() :]
        other = figure(match[2] or match[3] or "0")
        paired = ac + other in (_ASCENDING_FROM - 1, _ASCENDING_FROM)
        if ac > _WORST_AC and paired and other < ac:  # "13 [6]"
            ac = other
            self.doubts.add(
                "Armour class", match[0], f"looks ascending first, so it was taken as {ac}"
            )
        elif (
            (ascending or ac > _WORST_AC)
            and not paired
            and _ASCENDING_FROM - ac >= ARMOUR_CLASSES[0]
        ):
            ac = _ASCENDING_FROM - ac
            self.doubts.add(
                "Armour class", match[1], f"looks ascending, so it was taken as 20 minus that: {ac}"
            )
        elif (other and not paired) or re.match(
            r" ?(?:/|or |to |-|, )? ?-?\d+(?![\dd]| ?[a-z×])| or \d", rest
        ):
            self.doubts.add("Armour class", text, "gives several, and the first was taken")
        self.values["ac"] = self.doubts.within("Armour class", str(ac), ARMOUR_CLASSES)
        # Not in "8, or 7 with shield", where the figure taken is without one.
        if re.match(r"[^\d;]*\bshield", rest, re.I) and not re.search(
            r"\b(?:no|without) shield", rest, re.I
        ):
            self.values["shield"] = True
        return f"AC {text}" if other and not paired else rest

    def aac(self, text: str) -> str:
        return self.ac(text, ascending=True)

    def hd(self, text: str) -> str:
        if points := re.match(
            r"\(?(\d*d\d+(?:[+-]\d+)?|\d+(?: ?- ?\d+)?) ?(?:hps?|hit points?)\b\)?", text, re.I
        ):
            if "hp" not in self.values:
                self.hp(points[1])
            return text[points.end() :]
        match = _HIT_DICE.match(text)
        if not match:
            self.doubts.add("Hit dice", text)
            return text
        printed, rest = match[1], text[match.end() :]
        span = re.fullmatch(r"(\d+) ?- ?(\d+)", printed)
        if span and figure(span[2]) > max(figure(span[1]), 2 if span[1] == "1" else 0):
            printed = span[1]
        if printed != match[1] or re.match(
            r" ?(?:to|or|/|,)? ?\d+(?![\dd]| ?[a-z×])|-\d|\+\d", rest
        ):
            self.doubts.add("Hit dice", text, f"was taken as {printed[:9]}")
        if re.fullmatch(r"1?d[2-4]", printed, re.I):  # Less than a whole die.
            self.values.setdefault("hp_dice", read_dice(printed))
            return rest
        try:
            self.values["hd"] = (
                HitDiceField().parse(re.sub(r"[dD]\d+", "", printed[:20])).text.replace("−", "-")
            )
        except ValueError:
            self.doubts.add("Hit dice", printed, "is out of range")
        if points := re.match(r" ?\((\d+)\)", rest):
            self.doubts.add("Hit dice", text, "has a figure in brackets, which was not used")
        return rest

    def hp(self, text: str) -> str:
        if dice := DICE.match(text):
            try:
                rolled = read_dice(dice[0])
                if self.doubts.within("Hit points", str(rolled.high), HIT_POINTS):
                    self.values["hp_dice"] = rolled
            except ValueError:
                self.doubts.add("Hit points", dice[0])
            return re.sub(rf"^{_HP_WORDS}(?: each)?", "", text[dice.end() :], flags=re.I)
        match = _HP_LIST.match(text)
        if not match:
            self.doubts.add("Hit points", text)
            return text
        points = [
            self.doubts.within("Hit points", each, HIT_POINTS)
            for each in re.findall(r"\d+", match[0])
        ]
        if len(points) > COUNTS[1]:
            self.doubts.add("Hit points", text, "has too many figures")
        elif all(points):
            self.values |= {"hp": tuple(points), "hp_dice": None}
        rest = re.sub(
            rf"^{_HP_WORDS}(?:,? \(?(?:each|ea|apiece)\b\.?\)?)?",
            "",
            text[match.end() :],
            flags=re.I,
        )
        if re.match(r" ?\(?[x×.+]? ?\d+(?![\dd]| ?[a-z])|, \d+ ?[x×] ?\d+(?![\dd-])", rest):
            self.doubts.add("Hit points", text, "was read only in part")
        return rest

    def strength(self, text: str) -> str:
        match = re.match(r"\d+(?: ?/ ?\d+%?| ?\(\d\d+%?\))?", text)
        try:
            self.values["strength"] = StrengthField().parse(match[0][:20] if match else "")
        except ValueError:
            self.doubts.add("Strength", match[0] if match else text)
        return text[match.end() :] if match else text

    def number(self, kind: str, text: str) -> str:
        field, limits = _NUMBERS[kind]
        match = re.match(rf"{_SIGNED}(?:st|nd|rd|th)?(?: ?\[[+-]?\d+\])?", text)
        if not match:
            self.doubts.add(field, text)
            return text
        self.values[kind] = self.doubts.within(field, match[1], limits)
        return text[match.end() :]

    def take_class(self, text: str) -> tuple[str, str] | None:
        """What stands either side of a class and level."""
        match = naming.CLASS_AND_LEVEL.search(text)
        if not match or "character_class" in self.values:
            return None
        self.values["character_class"], level = naming.class_and_level(match)
        self.values["level"] = self.doubts.within("Level", level, (0, LEVELS[1]))
        if text[match.end() :].startswith("/"):
            self.doubts.add(
                "Class", text[match.start() :], "names several, and the first was taken"
            )
        return text[: match.start()], text[match.end() :]

    def loose(self, text: str, *, armed: bool) -> None:
        """Words that no label stands before."""
        for part in map(_trimmed, split_outside(r";|,(?!\d{3}\b)", text)):
            if (bare := re.match(r"\(?" + naming.CLASS_AND_LEVEL.pattern, part, re.I)) and (
                sides := self.take_class(bare.string)
            ):
                part = _trimmed(sides[1])
            if key := _alignment(part):
                self.values.setdefault("alignment", key)
            elif re.fullmatch(r"(?:with |\+ ?)?shield", part, re.I):
                self.values["shield"] = True
            elif len(part) > 3 and naming.class_of(part):
                self.values.setdefault("character_class", naming.class_of(part))
            elif not armed and not part.startswith("(") and is_weapon(part):
                self.weapons.append(part)
            elif part:
                self.notes.append(part)

    def head(self, text: str, *, in_prose: bool, armed: bool) -> str:
        """The name, and whatever else stands before the first label. Returns the count."""
        text = " ".join(text.split())
        rest = ""
        weapon = WEAPON.search(text, 1)
        if weapon and DICE.search(text, weapon.end()):
            cut = text.rfind(",", 0, weapon.start())
            cut = text.find(",") if cut > 0 else weapon.start()
            text, rest = text[:cut], text[cut:]
        short = len(text) < 80 and not naming.SENTENCE_END.search(text.rstrip(" ."))
        if short and (sides := self.take_class(text)):
            # With nothing else to go by, "Fighter 4" is named Fighter.
            own = text[len(sides[0]) : len(text) - len(sides[1])]
            before = _trimmed(re.sub(r",? (?:an?|the) $", "", sides[0]))
            if not before or naming.counted(f"{before} xs", sure=True).name == "xs":
                text = f"{before} {own if own[0].isdigit() else re.sub(r'(?<=[a-z]{4}) .*[0-9]$', '', own)}"
            else:
                text = before
            if naming.counted(f"x {_trimmed(sides[1])}").count:
                text += f" {_trimmed(sides[1])}"
            else:
                rest = f"{sides[1]};{rest}"
        named = naming.subject(text, in_prose=in_prose)
        name = _trimmed(named.name)
        if aside := re.fullmatch(r"\(([^()]*)\) (.+)", name):
            name, rest = aside[2], f"{aside[1]};{rest}"
            self.doubts.add("Count", aside[1]) if re.search(r"\d", aside[1]) else None
        if named.guessed:
            self.doubts.add("Name", name, "was picked out of a sentence")
        self.values["name"] = name
        self.loose(f"{named.rest};{rest}", armed=armed)
        return named.count

    def count(self, text: str) -> None:
        hp = self.values.get("hp", ())
        printed = ", ".join(map(str, hp))
        if text.isdigit():
            self.values["count"] = min(figure(text), COUNTS[1])
            if figure(text) > COUNTS[1]:
                self.doubts.add("Count", text, f"was cut to {COUNTS[1]}")
        elif text:
            try:
                self.values["count_dice"] = read_dice(text)
            except ValueError:
                self.doubts.add("Count", text)
        elif len(hp) > 1:
            self.values["count"] = len(hp)
            self.doubts.add("Count", f"hp {printed}", f"was taken to mean {len(hp)} creatures")
        if len(hp) > 1 and len(hp) != self.values.get("count"):
            self.doubts.add(
                "Hit points", printed, f"gives {len(hp)} figures for a count of {text[:9]}"
            )

    def attacks(self, fields: dict[str, tuple[str, str]]) -> None:
        rolls = fields.get("attacks") or fields.get("missiles") or ("", "")
        damage = fields.get("damage", ("", ""))
        listed = "hd" not in self.values and not damage[1] and not rolls[1][:1].isdigit()
        typed = (
            listed
            and ("character_class" in self.values or rolls[0].lower().startswith("w"))
            and " or " not in rolls[1]
        )
        if typed or not (rolls[1] or damage[1]):
            routine = read_weapons([rolls[1], *self.weapons], self.doubts)
            self.notes += self.weapons * routine.more
        else:
            routine = read_routine(rolls[1], damage[1], self.doubts)
            self.values["routine"] = True if len(routine.attacks) > 1 else None
        self.values["attacks"] = routine.attacks
        if routine.more:
            self.notes[:0] = [f"{label} {value}" for label, value in (rolls, damage) if value]

    def read(self, entry: Entry) -> Sheet:
        fields = [
            (kind, " ".join(label.split()), _trimmed(value)) for kind, label, value in entry.fields
        ]
        kinds = {kind for kind, _, _ in fields}
        armed = bool(kinds & {"attacks", "damage", "missiles"})
        given = {kind: value for kind, _, value in reversed(fields)}
        count = self.head(given.get("name") or entry.head, in_prose=entry.in_prose, armed=armed)
        readers: dict[str, Callable[[str], str]] = {
            "ac": self.ac,
            "hd": self.hd,
            "hp": self.hp,
            "strength": self.strength,
        }
        if "ac" not in kinds:
            readers["aac"] = self.aac
        first: dict[str, tuple[str, str]] = {}
        scores = "ability" in kinds
        for kind, label, text in fields:
            value, *others = split_outside(";", text) or [""]
            rest = ""
            if (
                scores
                and re.match(r"(?:S|D):?$", label)
                and re.match(r"\d\d?(?:/\d\d)?(?![\dd+/-])", value)
                and (
                    label[0] == "S"
                    or figure(value[:2].strip(" ,.") if value[:2].strip(" ,.").isdigit() else "0")
                    > 2
                )
            ):
                kind = "strength" if label[0] == "S" else "dexterity"  # "S 17 I 9 W 8 D 12"
            if kind in first and (
                kind in readers or kind in _NUMBERS or kind in ("attacks", "damage")
            ):
                self.doubts.add(
                    label.strip(" :") or kind, value, "is a second figure, and was not used"
                )
                self.notes.append(f"{label} {value}")
            elif kind in readers:
                rest = readers[kind](value)
            elif kind in _NUMBERS and (kind != "level" or "hd" not in kinds):
                rest = self.number(kind, value)
            elif (
                kind == "alignment"
                and (key := _alignment(value.partition(",")[0]))
                and not re.match(r"[^,]*, (?:or )?(?:[LNC]|law\w*|chao\w*)\b", value, re.I)
            ):
                self.values["alignment"], rest = key, value.partition(",")[2]
            elif kind in ("attacks", "damage") or (kind == "missiles" and "attacks" not in kinds):
                value, *after = naming.SENTENCE_END.split(value)
                others += after
                while (
                    others and kind == "attacks" and is_weapon(others[0]) and DICE.search(others[0])
                ):
                    value += f", {others.pop(0)}"
            elif kind == "class":
                rest = value
            elif kind in ("name", "count"):
                count = count or value * (kind == "count")
            elif kind in ("special", "other"):
                self.notes.append(f"{label} {text}")
                others = []
            else:
                own, *after = split_outside(", ", value) or [""]
                weapons = [part for part in after if WEAPON.search(part) and not armed]
                self.notes.append(
                    ", ".join(
                        [
                            f"{label} {own}",
                            *(part for part in after if not WEAPON.search(part) or armed),
                        ]
                    )
                )
                others += weapons
            first.setdefault(kind, (label, value))
            self.loose(";".join([rest, *others]), armed=armed)
        self.loose(entry.remarks, armed=True) if len(entry.remarks) < 20 else self.notes.append(
            entry.remarks.strip(" ,;")
        )
        if self.values.get("level") is not None and "character_class" not in self.values:
            self.values["character_class"] = next(
                filter(
                    None,
                    (
                        naming.class_of(word)
                        for word in self.values["name"].split()
                        if len(word) > 3
                    ),
                ),
                None,
            )
        self.attacks(
            {
                kind: each
                for kind, each in first.items()
                if kind != "missiles" or "attacks" not in kinds
            }
        )
        self.count(count)
        return self.sheet()

    def sheet(self) -> Sheet:
        name, note = self.values["name"], "; ".join(filter(None, map(str.strip, self.notes)))
        if len(name) > LONGEST_NAME:
            self.doubts.add("Name", name, f"was cut to {LONGEST_NAME} characters")
        if len(note) > LONGEST_NOTE:
            self.doubts.add("Note", note, f"was cut to {LONGEST_NOTE:,} characters")
        cut = {"name": name[:LONGEST_NAME].rstrip(), "note": note[:LONGEST_NOTE]}
        return Sheet(**self.values | cut | {"doubts": self.doubts.listed()})


def sheet_for(entry: Entry | str) -> Sheet:
    """Plain text is a name."""
    reading = _Reading()
    if isinstance(entry, Entry):
        return reading.read(entry)
    reading.values["name"] = entry
    return reading.sheet()
