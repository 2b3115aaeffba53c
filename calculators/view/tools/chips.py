"""The saved characters as the calculators' pages need them: a chip for each weapon, and its inputs."""

from functools import lru_cache

from calculators.core.errors import InputError
from calculators.core.sheets import CLASSES, Attack, Sheet
from calculators.core.words import signed
from calculators.odnd.combat_bonus import combat_bonus, damage_of
from calculators.play.model import Character, Typed

_NO_SKILL = "No class and level are saved for this character, so the attacker is as set below."


def _by_combat_bonus(sheet: Sheet) -> Typed:
    if sheet.bonus is None and sheet.character_class and sheet.level is not None:
        return {"attacker": CLASSES[sheet.character_class], "level": str(max(sheet.level, 1))}
    if sheet.bonus is None and sheet.hd:
        return {"attacker": "monster", "hd": sheet.hd}
    try:
        return {"attacker": "custom", "bonus": str(combat_bonus(sheet)[1])}
    except InputError:
        return {}


def _by_thac0(sheet: Sheet) -> Typed:
    if sheet.thac0 is not None:
        return {"attacker": "custom", "thac0": str(sheet.thac0)}
    if sheet.character_class and sheet.level is not None:
        least = int(CLASSES[sheet.character_class] != "fighter")
        return {"attacker": sheet.character_class, "level": str(max(sheet.level, least))}
    return {"attacker": "monster", "hd": sheet.hd} if sheet.hd else {}


def _label(attack: Attack) -> str:
    name = attack.name[:1].upper() + attack.name[1:] or str(attack.damage or "Attack")
    return f"{name} {signed(attack.bonus)}" if attack.bonus else name


def _arms(skill: Typed, weapons: dict[str, Typed]) -> dict[str, object]:
    return {
        "weapons": [
            {"label": label, "inputs": skill | inputs} for label, inputs in weapons.items()
        ],
        "note": "" if skill else _NO_SKILL,
    }


def _calculators(sheet: Sheet) -> dict[str, object]:
    held: dict[str, Attack] = {}
    for each in dict.fromkeys(sheet.attacks or (Attack(),)):
        held[f"{_label(each)} {each.damage}" if _label(each) in held else _label(each)] = each

    def weapons(usual_damage: bool, missiles: bool) -> dict[str, Typed]:
        return {
            label: {
                "weapon_bonus": str(each.bonus),
                "damage": str(damage_of(each) if usual_damage else each.damage or ""),
                "find_ac": "1",
            }
            | ({"missile": "1" * each.missile} if missiles else {})
            for label, each in held.items()
        }

    bonus, strength = _by_combat_bonus(sheet), {"strength": str(sheet.strength or "")}
    shots = {
        label: {"weapon_bonus": str(each.bonus)} for label, each in held.items() if each.missile
    }
    adnd = {label: strength | inputs for label, inputs in weapons(False, True).items()}
    return {
        "odnd.to-hit": _arms(bonus, weapons(True, True)),
        "swords.to-hit": _arms(bonus, weapons(True, False)),
        "adnd.to-hit": _arms(_by_thac0(sheet), adnd),
        "odnd.into-melee": _arms(bonus, shots or {"Shot": {"weapon_bonus": ""}}),
        "odnd.oil": _arms(bonus, {f"{sheet.name} throws": {}}),
    }


@lru_cache(1)
def digest(characters: tuple[Character, ...]) -> dict[str, object] | None:
    made = [
        {"id": each.id, "name": each.sheet.name, "calculators": _calculators(each.sheet)}
        for each in characters
    ]
    return {"version": 1, "characters": made} if made else None
