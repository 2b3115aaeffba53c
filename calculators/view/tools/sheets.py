"""Boxes for a sheet's figures: all of them under Edit, or one where an attack misses it."""

from typing import Any

from calculators.core.fields import ARMOUR_CLASSES
from calculators.core.sheets import Sheet
from calculators.play import morale
from calculators.play.attacks.bout import has_routine
from calculators.play.combatants import SHEET
from calculators.play.model import SIDES, Combatant, Fight, other
from calculators.stats.attacks import attacks_text
from calculators.view.html import Html, tag
from calculators.view.tools.guides.guide import Guide, sheet_switch
from calculators.view.tools.widgets import Button, Control, Entry, about, switch, widgets

_EXAMPLES = {"class": "F4", "hd": "4+1", "attacks": "sword +1 1d8+1, bow 1d6", "strength": "18/76"}
_STYLES = {"ac": "half", "attacks": "wide"}


def _text(sheet: Sheet, name: str) -> object:
    if name == "class":
        return sheet.character_class and f"{sheet.character_class} {sheet.level}"
    return attacks_text(sheet.attacks) if name == "attacks" else getattr(sheet, name)


def figure_box(each: Combatant[Any], name: str, label: str = "") -> Entry:
    return Entry(
        label or SHEET[name].label,
        _text(each.sheet, name),
        about(each, "sheet", field=name),
        name not in _EXAMPLES,
        _STYLES.get(name, ""),
        _EXAMPLES.get(name),
        ARMOUR_CLASSES if name == "ac" else None,
    )


def full_hit_points(each: Combatant[Any], place: int | None) -> Entry:
    creatures = each.creatures if place is None else [each.creatures[place]]
    fulls = ["?" if one.full is None else str(one.full) for one in creatures]
    text = " ".join(fulls if len(set(fulls)) > 1 else fulls[:1])
    label = "Full HP" + ", rolled" * any(one.rolled for one in creatures)
    action = about(each, "full-hp", place)
    if len(creatures) == 1:
        return Entry(label, text.strip("?"), action)
    return Entry(label, "" if text == "?" else text, action, False, "half", "5, or 7 5 4")


def sheet_editor(fight: Fight[Any], guide: Guide, each: Combatant[Any], place: int | None) -> Html:
    sheet, one = each.sheet, place if each.is_group else 0
    boxes: list[Control] = [figure_box(each, "ac"), full_hit_points(each, place)]
    if one is not None:
        boxes.append(Entry("HP now", each.creatures[one].hp, about(each, "hp", one)))
    boxes += [figure_box(each, name) for name in ("class", "hd", *guide.figures)]
    details = guide.details(fight, each)
    boxes += [control for control in details if not isinstance(control, Button)]
    boxes.append(Entry("Rename", sheet.name, about(each, "rename"), False, "half"))
    boxes.append(figure_box(each, "attacks"))
    switches: list[Control] = [control for control in details if isinstance(control, Button)]
    if len(sheet.attacks) > 1:
        switches.append(sheet_switch("Attacks made together", each, "routine", has_routine(each)))
    if sheet.hd and any(each.creatures[at].full is None for at in each.up):
        switches.append(Button("Roll hit points", about(each, "roll-hp")))
    led = each.creatures if place is None else [each.creatures[place]]
    checks, side = morale.checks_morale(each), other(each.side)
    switches += [
        switch("Leader", about(each, "leader", place), any("leader" in one.marks for one in led)),
        sheet_switch("Never checks morale", each, "checks_morale", checks)._replace(on=not checks),
        Button(f"To the {SIDES[side].lower()}", about(each, "side", side=side)),
        Button("Remove", about(each, "remove")),
    ]
    return tag("div.details", widgets(boxes, "sheet"), widgets(switches))
