"""Attacks as stat lines print them: "#AT 3; D 1-3/1-3/1-6", "2 × claw (1d3), 1 × bite (1d6)".

The form's own field refuses what it cannot read. Here the rest goes to the note instead.
"""

import re
from typing import NamedTuple

from calculators.core.fields import MODIFIERS
from calculators.core.sheets import LONGEST_NAME, MOST_ATTACKS, Attack
from calculators.stats.attacks import MISSILES
from calculators.stats.drafts import Draft, figure
from calculators.stats.labels import split_outside

# A plus belongs to the dice, unless it opens "+ 1d4 acid", "+ 5% disease" or "+ 1 level".
DICE = re.compile(
    r"(?<![^\W_x])(?<![+-])(?:\d{0,4}d\d{1,4}|\d{1,4}(?: ?- ?| to )\d{1,4}(?![\dd]))"
    r"(?: ?[+-] ?\d{1,4}(?![\dd%]|-\d| (?:level|to hit|bite|per|point of)))?",
    re.I,
)
WEAPON = re.compile(
    r"\b(?:(?:long|short|broad|bastard|great|battle|hand|war|cross|light|heavy|two-handed|pole) ?){0,2}"
    r"(?:sword|axe|bow|mace|dagger|spear|(?:quarter)?staff|hammer|flail|club|sling|dart|javelin"
    r"|halberd|scimitar|lance|morning ?star|pike|knife|bite|claw)s?\b",
    re.I,
)
_BETWEEN = r"[,;/&]| and |\+ ?(?=\d+ ?[x×]? (?!to |dam|level|point)[a-z]|[a-z ]{1,20}\(\d*d\d)"
_BEFORE = re.compile(r"(\d+|one|two|three|four)(?: ?[x×*](?![a-z])| (?=\D)|(?=\()|$)", re.I)
_AFTER = re.compile(r"(?<![^\W\d])[x×] ?(\d+)(?![\dd-])", re.I)
_FIXED = re.compile(
    r"\((\d+)(?: ?(?:hp|points?|pts?|damage|dmg)\b|(?= ?[)+,]| plus| or))|(?<=[a-z] )(\d+)$", re.I
)
_BONUS = re.compile(
    r"(?<![\d(])[+-]\d+(?![\dd%]| (?:to )?(?:damage|dmg))|(?<=\()[+-]\d+(?=[,)]| to hit)", re.I
)
_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4}


class _Kind(NamedTuple):
    times: int | None
    attack: Attack
    more: bool = False  # Whether it says anything else.


class Routine(NamedTuple):
    attacks: tuple[Attack, ...]
    more: bool  # Whether the text says more than the attacks hold.


def _without(match: re.Match[str] | None, text: str) -> str:
    return f"{text[: match.start()]}({text[match.end() :]}" if match else text


def _kind(text: str, draft: Draft, *, is_damage: bool = False) -> _Kind:
    """One part of a list. Among damages, a lone figure is no count, and a plus is not to hit."""
    if (
        is_damage
        and (lone := re.match(r"(\d+)(?![\dd]| ?[-x×]| to | [a-z]+ \(?\d)", text, re.I))
        and not DICE.search(text)
    ):
        return _Kind(None, Attack(damage=draft.dice("Damage", lone[1])), lone.end() < len(text))
    before = None if DICE.match(text) else _BEFORE.match(text)
    rest = text[before.end() :].strip() if before else text
    dice = DICE.search(rest)
    fixed = None if dice else _FIXED.search(rest)
    printed = dice[0] if dice else fixed[1] or fixed[2] if fixed else ""
    rest = _without(dice or fixed, rest)
    after = _AFTER.search(rest)
    rest = _without(after, rest)
    plus = None if is_damage else _BONUS.search(rest)
    rest = _without(plus, rest)
    phrases = [part.strip(" .-") for part in re.split(r"[()\[\]:,+@]| plus | for\b| or ", rest)]
    name, *others = [part for part in phrases if part] or [""]
    if (
        re.search(r"\d", name)
        or len(name) > LONGEST_NAME
        or re.match("by |see |hp$|points?$", name, re.I)
    ):
        name, others = "", [*others, name]
    times = before[1] if before else after[1] if after else None
    bonus = draft.within("Attack bonus", plus[0], MODIFIERS) if plus else 0
    damage = draft.dice("Damage", printed) if printed else None
    attack = Attack(name, bonus or 0, damage, bool(MISSILES.search(name)))
    return _Kind(
        None if times is None else _WORDS.get(times.lower()) or figure(times), attack, bool(others)
    )


def _kinds(text: str, draft: Draft, *, is_damage: bool = False) -> tuple[list[_Kind], bool]:
    """The first of any alternatives, and whether more was said."""
    first, *others = split_outside(r"(?<![a-z])or(?![a-z])", text) or [""]
    if first.startswith("[") and first.endswith("]"):
        first = first[1:-1]
    kinds = [_kind(part, draft, is_damage=is_damage) for part in split_outside(_BETWEEN, first)]
    # In "bite or sting (1d6)" and "by weapon or 1-6", the dice serve for both.
    if kinds and others and kinds[-1].attack.damage is None and not _BEFORE.match(others[-1]):
        dice = next(filter(None, map(DICE.search, others)), None)
        if dice:
            kinds[-1] = kinds[-1]._replace(
                attack=kinds[-1].attack._replace(damage=draft.dice("Damage", dice[0]))
            )
    return kinds, bool(others) or any(kind.more for kind in kinds)


def _each(kinds: list[_Kind]) -> list[Attack]:
    """One over the most, so that too many can still be told."""
    rolls = (
        kind.attack
        for kind in kinds
        for _ in range(1 if kind.times is None else min(kind.times, MOST_ATTACKS + 1))
    )
    return list(rolls)


def _held(attacks: list[Attack], seen: str, draft: Draft) -> tuple[Attack, ...]:
    if len(attacks) > MOST_ATTACKS:
        draft.doubt("Attacks", seen, f"was cut to the first {MOST_ATTACKS}")
    return tuple(attacks[:MOST_ATTACKS])


def _rolls(text: str, draft: Draft) -> tuple[list[_Kind], bool]:
    if vague := re.match(r"(\d+)/[12](?![\d/]| ?[a-z])|(\d+)(?:-|d)\d+(?= ?$| [a-z]+s\b)", text):
        many = max(figure(vague[1]) // 2, 1) if vague[1] else figure(vague[2])
        if vague[1] or "d" not in vague[0] or vague.end() < len(text):
            draft.doubt("Attacks", text, f"was taken as {min(many, MOST_ATTACKS)} a round")
            return [_Kind(many, Attack())], True
    if extra := re.fullmatch(r"(\d+) ?(?:\+|plus) ?[a-z ]+", text, re.I):  # "3 + breath"
        return [_Kind(figure(extra[1]), Attack())], True
    # "3 (2 claws, bite)": a total, and then what makes it up.
    total = re.fullmatch(r"(\d+) ?(?:\(([^()]*)\)|[,:-] (.*))", text)
    if not total:
        return _kinds(text, draft)
    many = figure(total[1])
    kinds, more = _kinds(total[2] or total[3] or "", draft)
    if len(_each(kinds)) == many:
        return kinds, more
    if len(kinds) == 1 or (kinds and many == 1):
        return [kinds[0]._replace(times=many)], more or len(kinds) > 1
    return [_Kind(many, Attack())], True


def _with_damage(attack: Attack, blow: Attack) -> Attack:
    name = attack.name or blow.name
    return Attack(name, attack.bonus, blow.damage or attack.damage, bool(MISSILES.search(name)))


def read_routine(rolls: str, damage: str, draft: Draft) -> Routine:
    """From the values of the two fields, either of which may be blank."""
    if re.fullmatch(r"(?:none|nil|0|-|n/a)\.?", rolls, re.I):
        return Routine((), True)
    kinds, more = _rolls(rolls, draft)
    blows_text = split_outside(", ", damage)[0] if re.match(r"[^,]+/", damage) else damage
    parts, further = _kinds(blows_text, draft, is_damage=True)
    further |= blows_text != damage
    if "/" not in damage and len(parts) > 1:  # Words with no dice are a remark, not another blow.
        further = True
        parts = [part for part in parts if part.attack.damage] or parts[:1]
    # As in "1 bite" with "1d4 + poison".
    further |= any(part.attack.name for part in parts) and any(kind.attack.name for kind in kinds)
    attacks, blows = _each(kinds), _each(parts)
    if not attacks:
        attacks = [Attack()] * len(blows)
    if len(parts) == len(kinds) and len(blows) != len(attacks):  # "2 claws/1 bite" and "1d4/1d8"
        blows = _each(
            [part._replace(times=kind.times) for kind, part in zip(kinds, parts, strict=True)]
        )
    elif len(blows) == 1:
        blows *= len(attacks)
    if blows and len(blows) != len(attacks):
        further = True
        # One attack with "1-6 (spear), 1-4 (sling)" has a choice of them.
        if len(attacks) > 1 or "/" in damage:
            draft.doubt("Damage", damage, "does not match the number of attacks")
    blows += [Attack()] * (len(attacks) - len(blows))
    made = [_with_damage(*pair) for pair in zip(attacks, blows, strict=False)]
    return Routine(_held(made, rolls or damage, draft), more or further)


def is_weapon(text: str) -> bool:
    """Whether words that no label stands before are an attack."""
    words = text.split()
    if DICE.search(text):
        return len(words) <= 7 and not re.search(
            r"\d ?(?:[gsecp]p|rounds?|turns?|days?|ft)\b", text, re.I
        )
    return len(words) <= 4 and bool(WEAPON.search(text))


def read_weapons(texts: list[str], draft: Draft) -> Routine:
    """A character's weapons, of which one is used at a time."""
    # Commas are not needed after dice: "sword 1d8 bow 1d6". The 2 of "2 claws 1d3" is no die.
    after_dice = r"(?<=[\d)])(?<!^\d)(?<!, \d)(?<!and \d)"
    between = rf"{_BETWEEN}| or |{after_dice} (?!of )(?=[a-z][a-z -]{{2,20}} (?:\+\d )?\(?\d*d\d)"
    parts = [part for text in texts for part in split_outside(between, text)]
    kinds = [_kind(re.sub(r"^(?:armed )?with (?:an? )?", "", part), draft) for part in parts]
    return Routine(_held(_each(kinds), ", ".join(texts), draft), any(kind.more for kind in kinds))
