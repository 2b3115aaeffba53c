"""The list: a line for each combatant, and a chip for each creature of a group."""

from typing import Any, NamedTuple

from calculators.core.words import number
from calculators.play.act import Action
from calculators.play.model import Attempt, Combatant, Creature, Fight, Mark
from calculators.view.html import Html, join, tag
from calculators.view.tools.guides.guide import Guide, Step
from calculators.view.tools.row_controls import row_controls
from calculators.view.tools.showing import Showing
from calculators.view.tools.widgets import about, sends, showing
from calculators.view.tools.words import OUT, condition_words, some

# An unloaded crossbow is for its sequence to word.
_MARKS: dict[Mark, str] = {
    "leader": "leader",
    "prone": "prone",
    "engaged": "engaged",
    "disarmed": "disarmed",
    "broken-weapon": "weapon broken",
    "oily": "oily",
}


class Scene(NamedTuple):
    """All that a row needs to know of the screen around it."""

    fight: Fight[Any]
    guide: Guide
    step: Step | None
    acting: Combatant[Any] | None
    attempt: Attempt | None
    shown: Showing


def _how(scene: Scene, each: Combatant[Any], place: int) -> list[str]:
    creature = each.creatures[place]
    return [
        *(_MARKS[mark] for mark in creature.marks if mark in _MARKS),
        *scene.guide.stances(scene.fight, each, place),
        *["burning"] * bool(creature.fire),
        *map(condition_words, creature.conditions),
    ]


def tags(scene: Scene, each: Combatant[Any]) -> list[str]:
    """What is true of all who are up is said once; the rest name their creatures."""
    up, outs = each.up, [OUT[one.out] for one in each.creatures if one.out]
    if not up:
        lasting = [] if each.is_group else map(condition_words, each.creatures[0].conditions)
        return [*dict.fromkeys(outs), *lasting]
    whose: dict[str, list[int]] = {}
    for place in up:
        for text in dict.fromkeys(_how(scene, each, place)):
            whose.setdefault(text, []).append(place)
    own = [
        text if len(places) == len(up) else f"{some(f'#{at + 1}' for at in places)} {text}"
        for text, places in whose.items()
    ]
    surprised = ["surprised"] * bool(scene.step and scene.step.idle == each.side)
    return [*surprised, *scene.guide.says(scene.fight, each), *own]


def _hit_points(creature: Creature, with_full: bool) -> Html | None:
    if creature.hp is None:
        return tag("span.taken", f"{creature.wounds} dmg") if creature.wounds else None
    low = ".low" * (2 * creature.hp <= (creature.full or 0))
    now = tag(f"b{low}", number(creature.hp), data_value="hp")
    return join(now, f"/{creature.full}") if with_full else now


def _tap(scene: Scene, each: Combatant[Any], place: int | None, on_figure: bool) -> Action:
    """A tap on hit points goes straight to the damage box."""
    if scene.attempt:
        return (
            {"do": "cancel"}
            if each.id == scene.attempt.attacker and not each.is_group
            else about(each, "aim", place)
        )
    if (scene.shown.row, scene.shown.place) == (each.id, place) and (
        each.is_group or not on_figure
    ):
        return showing(row=0)
    return showing(row=each.id, place=place, **({"focus": "damage"} if on_figure else {}))


def _chip(scene: Scene, each: Combatant[Any], place: int) -> Html:
    creature, target = each.creatures[place], scene.attempt and scene.attempt.target
    chosen = (target or (scene.shown.row, scene.shown.place)) == (each.id, place)
    return tag(
        "button.creature" + ".out" * bool(creature.out),
        tag("small", f"#{place + 1}", "★" * ("leader" in creature.marks)),
        " ",
        _hit_points(creature, False),
        tag("span.spoken", f" {OUT[creature.out]}") if creature.out else None,
        type="button",
        hidden=bool(creature.out) and not (creature.just_fell or scene.shown.fallen or chosen),
        aria_pressed=str(chosen).lower(),
        data_action=sends(_tap(scene, each, place, True)),
    )


def is_folded(each: Combatant[Any]) -> bool:
    """Foes who are out leave the list at the next step. The party's fallen may yet be healed."""
    return each.side == "foe" and all(one.out and not one.just_fell for one in each.creatures)


def row(scene: Scene, each: Combatant[Any]) -> Html:
    attempt, shown, sheet, up = scene.attempt, scene.shown, each.sheet, each.up
    tapped = not attempt and shown.row == each.id
    acts = each.id == attempt.attacker if attempt else each is scene.acting
    opened = tapped or (acts and not attempt and shown.row is None)
    aimed_at = bool(attempt and attempt.target and attempt.target.id == each.id)
    lit = not attempt and bool(scene.step and each.id in scene.step.lit)
    said = " · ".join(tags(scene, each))
    figure = (
        f"{len(up)} of {len(each.creatures)}"
        if each.is_group
        else _hit_points(each.creatures[0], True)
    )
    line = tag(
        "div.line",
        tag(
            "button.who",
            tag("bdi", sheet.name),
            " ",
            tag("small", said) if said else None,
            type="button",
            aria_expanded=None if attempt else str(tapped).lower(),
            data_action=sends(_tap(scene, each, None, False)),
        ),
        tag(
            "button.state",
            tag("span.ac", "" if sheet.ac is None else f"AC {number(sheet.ac)}"),
            " ",
            tag("span.hp", figure or tag("span.taken", "hp ?")),
            type="button",
            data_action=sends(_tap(scene, each, None, not each.is_group)),
        ),
    )
    chips = None
    if each.is_group:
        chips = tag("div.creatures", (_chip(scene, each, at) for at in range(len(each.creatures))))
    return tag(
        f"section.row.{each.side}"
        + ".acts" * acts
        + ".lit" * lit
        + ".aimed" * aimed_at
        + ".out" * (not up),
        line,
        chips,
        row_controls(scene.fight, scene.guide, scene.step, each, shown if tapped else None)
        if opened
        else None,
        id=f"row-{each.id}",
        hidden=is_folded(each) and not (shown.fallen or tapped),
        role="group",
        aria_label=sheet.name,
        data_combatant=sheet.name,
    )
