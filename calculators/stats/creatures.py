"""One creature's entry, read into its sheet."""

import re

from calculators.core.fields import COUNTS, LEVELS
from calculators.core.sheets import Attack, Sheet
from calculators.stats import naming
from calculators.stats.drafts import Draft, figure
from calculators.stats.entries import Entry, Field
from calculators.stats.figures import FIGURES
from calculators.stats.labels import ALIGNMENT, brackets, split_outside
from calculators.stats.routines import DICE, WEAPON, is_weapon, read_routine, read_weapons

_ATTACKING = ("attacks", "damage")
_RACE = re.compile(
    r"(?<=[(,]) ?(?:an? )?(?:human|(?:half-)?(?:el[fv]|orc)|dwar[fv]|gnom|halfling)\w* $", re.I
)
_SHORTEST_CLASS = 4  # Without a level, "M" or "ill" is no class.


def _trimmed(text: str) -> str:
    """Without the punctuation, or half a pair of brackets, that cutting it out left."""
    paired = {at for pair in brackets(text).items() for at in pair}
    kept = re.sub(r"[()\[\]]", lambda mark: mark[0] if mark.start() in paired else " ", text)
    return " ".join(kept.split()).strip(" ;,:").removesuffix(" -").rstrip(" ;,.").removeprefix(". ")


def _alignment(text: str) -> str | None:
    """ "Chaotic" alone is none of the nine."""
    if not re.fullmatch(rf"{ALIGNMENT}|n|neutrality", text, re.I | re.A):
        return None
    key = text if len(text) < 3 else "".join(word[0] for word in re.split("[ -]", text))
    return "N" if key.upper() in ("TN", "NN") else key.upper()


def _take_class(draft: Draft, match: re.Match[str]) -> None:
    draft.values["character_class"], level = naming.class_and_level(match)
    draft.values["level"] = draft.within("Level", level, (0, LEVELS[1]))
    if match.string.startswith("/", match.end()):
        draft.doubt(
            "Class", match.string[match.start() :], "names several, and the first was taken"
        )


def _loose(draft: Draft, text: str, *, armed: bool) -> None:
    """Words that no label stands before. Where attacks have a field, weapons here are a remark."""
    for part in map(_trimmed, split_outside(r";|,(?!\d{3}\b)", text)):
        match = naming.CLASS_AND_LEVEL.search(part)
        before = part[: match.start()] if match else ""
        if (
            match
            and "character_class" not in draft.values
            and re.fullmatch(r"([\w-]* ?\(|an? )?", before)
        ):
            _take_class(draft, match)
            part = _trimmed(before * (len(before) > 3) + part[match.end() :])
        if key := _alignment(part):
            draft.values.setdefault("alignment", key)
        elif re.fullmatch(r"(?:with |\+ ?)?shield", part, re.I):
            draft.values["shield"] = True
        elif re.fullmatch(r"never checks(?: morale)?", part, re.I):
            draft.values["checks_morale"] = False
        elif len(part) >= _SHORTEST_CLASS and naming.class_of(part):
            draft.values.setdefault("character_class", naming.class_of(part))
        elif not armed and not part.startswith("(") and is_weapon(part):
            draft.weapons.append(part)
        else:
            draft.notes.append(part)


def _without_class(draft: Draft, text: str) -> tuple[str, str]:
    """The name and count, and what follows the class."""
    match = naming.CLASS_AND_LEVEL.search(text)
    if not match or naming.SENTENCE_END.search(text, match.end(), len(text) - 1):
        return text, ""
    _take_class(draft, match)
    before, after = text[: match.start()], _trimmed(text[match.end() :])
    name = _trimmed(re.sub(r",? (?:an?|the) $", "", _RACE.sub("", before)))
    if not name or naming.counted(f"{name} men", sure=True).name == "men":
        # With nothing else to go by, "Fighter 4" is named Fighter.
        own = match[0] if match["b"] or len(match["a"]) < _SHORTEST_CLASS else match["a"]
        name = f"{name} {own}".strip()
    return (f"{name} {after}", "") if naming.counted(f"men {after}").number else (name, after)


def _head(draft: Draft, text: str, *, in_prose: bool, armed: bool) -> str:
    """Takes the name, and whatever else stands before the first label. Returns the count."""
    text, weapons = " ".join(text.split()), ""
    weapon = WEAPON.search(text, 1)
    if weapon and DICE.search(text, weapon.end()) and not naming.SENTENCE_END.search(text):
        cut = text.find(",") if "," in text[: weapon.start()] else weapon.start()
        text, weapons = text[:cut], text[cut:]
    text, after = _without_class(draft, text)
    named = naming.subject(text, in_prose=in_prose)
    name = _trimmed(named.name)
    if aside := re.fullmatch(r"\(([^()]*)\) (.+)", name):  # "(6 male, 18 female) Orcs"
        name = aside[2]
        draft.notes.append(aside[1])
        if re.search(r"\d", aside[1]):
            draft.doubt("Count", aside[1])
    if named.guessed:
        draft.doubt("Name", name, "was picked out of a sentence")
    draft.values["name"] = name
    _loose(draft, f"{named.rest};{after};{weapons}", armed=armed)
    return named.number


def _count(draft: Draft, text: str) -> None:
    hp = draft.values.get("hp", ())
    printed = ", ".join(map(str, hp))
    if text.isdecimal():
        draft.values["count"] = min(figure(text), COUNTS[1])
        if figure(text) > COUNTS[1]:
            draft.doubt("Count", text, f"was cut to {COUNTS[1]}")
    elif text:
        draft.values["count_dice"] = draft.dice("Count", text)
    elif len(hp) > 1:
        draft.values["count"] = len(hp)
        draft.doubt("Count", f"hp {printed}", f"was taken to mean {len(hp)} creatures")
    if len(hp) > 1 and len(hp) != draft.values.get("count"):
        draft.doubt("Hit points", printed, f"gives {len(hp)} figures for a count of {text[:9]}")


def _note_a_choice(draft: Draft, attacks: tuple[Attack, ...]) -> None:
    """A monster's weapons are used together, unless "or" stands between them."""
    listed = ", ".join(draft.weapons)
    choices, melee = len(split_outside(" or ", listed)), sum(not one.missile for one in attacks)
    if choices > 1 and melee > 1 and "character_class" not in draft.values:
        draft.values["routine"] = melee > choices
        if melee > choices:
            draft.doubt("Attacks", listed, "offers a choice, but all were taken as one routine")


def _attacks(draft: Draft, rolls: Field, damage: Field) -> None:
    # A character's "Attacks: sword 1d8, bow 1d6" is a choice of weapons too.
    character = "character_class" in draft.values and "hd" not in draft.values
    chosen = character and not re.search(r"^\d| or ", rolls.value)
    if not damage.value and (chosen or not rolls.value):
        routine = read_weapons([rolls.value, *draft.weapons], draft)
        _note_a_choice(draft, routine.attacks)
    else:
        routine = read_routine(rolls.value, damage.value, draft)
        draft.values["routine"] = len(routine.attacks) > 1 or None
    draft.values["attacks"] = routine.attacks
    if routine.more:
        draft.notes[:0] = [str(field) for field in (rolls, damage) if field.value] + draft.weapons


def _kind(field: Field, kinds: set[str]) -> str:
    """What a label means can depend on the others."""
    initial = field.label.rstrip(":")
    if initial in ("S", "D") and "ability" in kinds:  # "S 17 I 9 W 8 D 12"
        score = re.match(r"(?:1\d|[3-9])(?![\dd+-]| ?[-+] ?\d|/\d(?!\d))", field.value)
        if score:
            return "strength" if initial == "S" else "dexterity"
    if field.kind == "missiles":
        return "other" if "attacks" in kinds else "attacks"
    if field.kind == "hd" and naming.CLASS_AND_LEVEL.match(field.value):  # "HD F4"
        return "loose"
    # A monster's level is that of the dungeon.
    passed_over = {"aac": "ac", "level": "hd"}.get(field.kind) in kinds
    return "other" if passed_over else field.kind


def _field(draft: Draft, field: Field, first: dict[str, Field], *, armed: bool) -> None:
    value, *others = split_outside(";", field.value) or [""]
    own, *after = split_outside(", ", value) or [""]
    if field.kind in first and (field.kind in FIGURES or field.kind in _ATTACKING):
        draft.doubt("A second figure", f"{field.label} {value}", "was not used")
        draft.notes.append(f"{field.label} {value}")
    elif field.kind in FIGURES:
        others.insert(0, FIGURES[field.kind](draft, value))
    elif field.kind in _ATTACKING:
        value, *sentences = naming.SENTENCE_END.split(value)
        while (
            field.kind == "attacks"
            and others
            and DICE.search(others[0])
            and WEAPON.search(others[0])
        ):
            value += f", {others.pop(0)}"
        others[:0] = sentences
    elif (
        field.kind == "alignment"
        and _alignment(own)
        and not re.search(r", (or|[LNC]\b|law|chao)", value, re.I)
    ):
        others[:0] = [own, *after]
    elif field.kind == "loose":
        others.insert(0, value)
    elif field.kind in ("special", "other"):
        draft.notes.append(str(field))
        others = []
    elif field.kind not in ("name", "count"):
        weapons = [] if armed else list(filter(WEAPON.search, after))
        draft.notes.append(
            ", ".join(
                [f"{field.label} {own}", *(p for p in after if armed or not WEAPON.search(p))]
            )
        )
        others += weapons
    first.setdefault(field.kind, field._replace(value=value))
    _loose(draft, ";".join(others), armed=armed)


def sheet_for(entry: Entry | str) -> Sheet:
    """Plain text is a name."""
    if isinstance(entry, str):
        draft = Draft(entry)
        if entry.endswith(".") and entry.count(" ") > 5 and naming.is_prose(entry):
            draft.doubt("Name", entry, "is a sentence, in which no stat line was found")
        return draft.sheet()
    draft, blank = Draft(), Field("", "", "")
    kinds = {field.kind for field in entry.fields}
    fields = [
        Field(kind, " ".join(label.split()), _trimmed(value)) for kind, label, value in entry.fields
    ]
    fields = [field._replace(kind=_kind(field, kinds)) for field in fields]
    armed = any(field.kind in _ATTACKING for field in fields)
    head = next((field.value for field in fields if field.kind == "name"), entry.head)
    count = _head(draft, head, in_prose=entry.in_prose, armed=armed)
    first: dict[str, Field] = {}
    for field in fields:
        _field(draft, field, first, armed=armed)
    draft.notes.append(_trimmed(entry.remarks))
    if entry.title and entry.title.casefold().rstrip("s") not in draft.values["name"].casefold():
        draft.doubt("The line above", entry.title, "was taken for a heading, and left out")
    if "level" in first:  # "Gnome thief, level 3"
        words = (word for word in draft.values["name"].split() if len(word) >= _SHORTEST_CLASS)
        draft.values.setdefault(
            "character_class", next(filter(None, map(naming.class_of, words)), None)
        )
    _attacks(draft, first.get("attacks", blank), first.get("damage", blank))
    _count(draft, count or first.get("count", blank).value)
    return draft.sheet()
