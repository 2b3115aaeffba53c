"""The attack being made: the roll needed, its chips, and its dice."""

from itertools import groupby
from typing import Any

from calculators.core.blows import D20
from calculators.core.dice import Dice
from calculators.core.odds import at_least
from calculators.core.weapon import dice_words, shown_range
from calculators.core.words import apart, counted, listed, percent, signed
from calculators.odnd import oil
from calculators.odnd.attack import CRUSHING_BLOW, called_penalty
from calculators.odnd.parry import Parry
from calculators.odnd.surprise import DROPS_ON
from calculators.odnd.to_hit import ToHit
from calculators.play.attacks import aiming, dice
from calculators.play.attacks.bout import (
    MODIFIER,
    ROUTINE,
    AttackRules,
    Bout,
    Option,
    Rolls,
    Throw,
    routine,
)
from calculators.play.events import some_of
from calculators.play.model import Attempt, Combatant, State
from calculators.play.sequences import SEQUENCES
from calculators.play.sequences.odnd_attack import UNBREAKABLE
from calculators.swords.attack import POSITION_LABELS
from calculators.view.answers import working_lines
from calculators.view.html import Html, join, tag
from calculators.view.tools.guides.guide import Guide, sheet_switch
from calculators.view.tools.panels import Panel, frame, heading
from calculators.view.tools.sheets import ascending_offer, figure_box, full_hit_points
from calculators.view.tools.showing import Showing
from calculators.view.tools.widgets import (
    Button,
    Control,
    Entry,
    Keys,
    Menu,
    button,
    main_pair,
    sends,
    showing,
    widgets,
)
from calculators.view.tools.words import OUT, named, needed, said

_CANCEL = {"do": "cancel"}
_ROLL, _APPLY = ("Roll", {"do": "roll"}), ("Apply", {"do": "apply"})
_MOST_KEYS = 7
_MOST_BESIDE = 5  # Dice that fit a box half the panel wide.
# In this order, and always in view. The rest show once they count, or under More.
_USUAL = ("position", "size", "rear", "charge", "called", "heavier", "shield")
_LABELS = {name: field.label for name, field in ToHit.fields.items()} | {
    "heavier": Parry.attacker_heavier.label
}


def _weapon_label(each: Combatant[Any], key: str) -> str:
    if key == ROUTINE:
        return f"All {len(routine(each.sheet))}"
    if not key.isdigit():
        return key.capitalize() or "Weapon"
    attack = each.sheet.attacks[int(key)]
    return attack.name[:1].upper() + attack.name[1:] or str(attack.damage or "Weapon")


def _weapons(
    each: Combatant[Any], attempt: Attempt, rules: AttackRules, more: bool
) -> list[Control]:
    keys = aiming.usable(each, rules)
    if not (
        len(keys) - len(rules.throws) > 1
        or (rules.throws and more)
        or attempt.using in rules.throws
    ):
        return []
    options = {key: _weapon_label(each, key) for key in keys}
    return [Keys("Using", options, attempt.using, {"do": "use"}, "words")]


def _how_many(bout: Bout[Any], rolls: Rolls) -> list[Control]:
    each, action = bout.attacker, {"do": "how-many"}
    if len(each.able) == 1 or bout.attempt.place is not None or rolls.plan.is_throw:
        return []
    left = max(len(aiming.yet_to_attack(each)), rolls.attackers)
    if left <= _MOST_KEYS:
        options = {str(count): str(count) for count in range(1, left + 1)}
        return [Keys("How many attack", options, str(rolls.attackers), action)]
    options = {str(count): str(count) for count in range(1, _MOST_KEYS - 1)} | {str(left): "All"}
    keys = Keys("How many attack", options, str(rolls.attackers), action)
    return [keys, Entry("Or type how many", rolls.attackers, action, style="bare")]


def _option(bout: Bout[Any], option: Option) -> Control:
    name, value, action = option.name, option.value, {"do": "choose", "field": option.name}
    if name == "modifier":
        return Entry(MODIFIER.label, value, action, example="0", limits=MODIFIER.limits)
    if name in ("shield", "no_helmet"):
        return sheet_switch(_LABELS[name], bout.target, name, bool(value))
    if name == "position":
        return Keys("Position", POSITION_LABELS, value, action, "words")
    if name == "size":
        return Keys(oil.Oil.size.label, oil.Oil.size.options, value, action, "words")
    if name == "made_of":
        saves = {
            row.key: f"{row.label} {CRUSHING_BLOW.cells(row)[0]}" for row in CRUSHING_BLOW.rows
        }
        return Menu(CRUSHING_BLOW.head[0], saves | {UNBREAKABLE: "Tooth or claw"}, value, action)
    if name == "called":
        # Each tap is one more step, until no more are allowed.
        penalty = signed(-called_penalty(bout.target.sheet, int(value)))
        after = option.values[(option.values.index(value) + 1) % len(option.values)]
        label = f"Called {penalty}" if int(value) else "Called shot"
        return Button(label, {**action, "value": after}, bool(int(value)), disabled=after == value)
    label = option.label or _LABELS.get(name, name)
    return Button(label, {**action, "value": "" if value else "1"}, bool(value))


def _chips(bout: Bout[Any], more: bool) -> tuple[list[Control], bool]:
    """Those to show, and whether any are left for More."""
    options = {name: each for name, each in bout.options.items() if name != "made_of"}
    usual = [options[name] for name in _USUAL if name in options]
    has_more = bool(usual)
    usual += [each for each in options.values() if each.label]
    rest = [each for each in options.values() if each not in usual]
    kinds = {str(at): each.missile for at, each in enumerate(bout.attacker.sheet.attacks)}
    by_its_name = ("missile",) if kinds.get(bout.attempt.using) else ()
    counting = [
        each
        for each in rest
        if more
        or not has_more
        or each.name in bout.attempt.choices
        or (each.value != each.usual and each.name not in by_its_name)
    ]
    return [_option(bout, each) for each in usual + counting], has_more


def _asked(bout: Bout[Any], guide: Guide) -> list[Html | None]:
    """Each is kept on its sheet."""
    attacker, target, asked = bout.attacker, bout.target, bout.attempt.asked
    ours: list[Control] = []
    theirs: list[Control] = [figure_box(target, "ac")] * ("ac" in asked)
    if "skill" in asked:
        ours += [figure_box(attacker, name) for name in ("hd", "class", guide.figures[0])]
    if "damage" in asked:
        ours.append(figure_box(attacker, "attacks", "Damage dice, to keep")._replace(example="1d8"))
    if "hp" in asked:
        theirs.append(full_hit_points(target, bout.place))
        theirs += [figure_box(target, "hd", "or hit dice")] * (not target.is_player_character)
    return [
        tag(
            "fieldset.asked",
            tag("legend", f"{apart(each.sheet.name)}{note}"),
            widgets(boxes, "sheet"),
            id=id,
        )
        for id, each, boxes, note in (
            ("asked-attacker", attacker, ours, ": any one will do" * ("skill" in asked)),
            ("asked-target", target, theirs, ""),
        )
        if boxes
    ]


def _dice_words(all_dice: tuple[Dice, ...], plus: int) -> str:
    """The dice alone are typed; the site adds every plus."""
    shown, plus = dice_words(all_dice, plus)
    if all_dice and not shown:
        return f"always {plus}"
    return (shown or "damage") + (f" (then {signed(plus)})" if plus else "")


def _damage_label(rolls: Rolls) -> str:
    hits = [each for each in rolls.throws if each.hit]
    kinds = [
        _dice_words(each.dice or each.blow.dice, each.blow.plus) for each in hits or rolls.throws
    ]
    if len(set(kinds)) == 1 and len(hits) < 2:
        return kinds[0].capitalize()
    runs = [(len(list(same)), kind) for kind, same in groupby(kinds)]
    texts = [f"{count} × {kind}" if hits and count > 1 else kind for count, kind in runs]
    return ", ".join(texts[:_MOST_KEYS]) + "…" * (len(texts) > _MOST_KEYS)


def _dice_box(attempt: Attempt, name: str, label: str, dice: int, fault: bool = False) -> Entry:
    text, action = attempt.dice.get(name), {"do": "dice", "field": name}
    style = "die.many" if dice > _MOST_BESIDE else "die"
    return Entry(label, text, action, dice <= 1, style, live=True, fault=fault)


def _throw(boxes: list[Control], results: Html, besides: list[Control]) -> Html:
    """The foot of the panel, which never scrolls away."""
    rows = (widgets(each, "controls.boxes") for each in (besides, boxes))
    return tag("div.throw", rows, results, id="throw")


def _boxes(bout: Bout[Any], rolls: Rolls) -> list[Control]:
    def box(name: str, label: str, dice: int) -> Entry:
        return _dice_box(bout.attempt, name, label, dice, name in rolls.faults)

    count = rolls.attackers * len(rolls.plan.blows)
    if rolls.plan.is_throw:
        return [box("roll", f"d{D20}: {', '.join(name for name, _ in rolls.plan.blows)}", count)]
    d20s = f"d{D20}" if count == 1 else f"{count} d{D20}s"
    return [box("roll", d20s, count), box("damage", _damage_label(rolls), count)]


def _besides(bout: Bout[Any], rolls: Rolls) -> list[Control]:
    labels = {"save": "Weapon's save", "drop": f"Drops what is held on {DROPS_ON} or less"}
    controls = [_option(bout, bout.options["made_of"])] if "made_of" in bout.options else []
    for name, roll in rolls.besides.items():
        label = f"{labels[name]}: d{roll.sides}"
        controls.append(_dice_box(bout.attempt, name, label, roll.wanted, name in rolls.faults))
    return controls


def _throw_words(throw: Throw) -> str:
    """Damage that the dice cannot show is let through, as the referee's own, but not in silence."""
    if not throw.damage:
        return f"{throw.roll}: {'hit' if throw.hit else 'miss'}"
    least, most = shown_range(throw.dice)
    odd = throw.dice and not least <= (throw.shown or 0) <= most
    return f"{throw.roll}: hit, {throw.damage} damage" + (
        f" (the dice show {least}–{most})" if odd else ""
    )


def _results(rolls: Rolls) -> tuple[Html, str]:
    """Each die as a hit or a miss; and the same for a screen reader."""
    if rolls.faults:
        fault = next(iter(rolls.faults.values()))
        return tag("p.results.wrong", fault, id="attack-fault"), fault
    texts = [(each.hit, _throw_words(each)) for each in rolls.throws if each.roll]
    if rolls.called:
        texts = [(True, f"No d{D20}: {rolls.called} damage, as called")]
    pips = (tag("span.hit" if hit else "span.miss", text, " ") for hit, text in texts)
    return tag("p.results", pips), "; ".join(text for _, text in texts)


def _headline(rolls: Rolls) -> str:
    needs = [blow.needs for _, blow in rolls.plan.blows]
    if rolls.plan.is_throw:
        return ", ".join(
            f"{name} {needed([blow.needs])}" for name, blow in rolls.plan.blows
        ).capitalize()
    if min(needs) > D20:
        return f"Cannot hit: needs {needed(needs)}"
    if max(needs) <= 1:
        return "Cannot miss"
    chance = f" · {percent(at_least(needs[0], D20))}" if len(set(needs)) == 1 else ""
    return f"Needs {needed(needs)}{chance}"


def _buttons(rolls: Rolls) -> Html:
    waiting = dice.still_wanted(rolls)
    damage, hits = rolls.damage, sum(each.hit for each in rolls.throws)
    outcome = f"{damage} damage" if damage else counted(hits, "hit") if hits else "a miss"
    unrolled = waiting or any(len(each.faces) < each.wanted for each in rolls.besides.values())
    return main_pair(_ROLL, _APPLY, not unrolled, "" if waiting else outcome)


def _cautions(bout: Bout[Any], rolls: Rolls) -> list[str]:
    """The referee may go on all the same."""
    out = bout.victim.out
    cautions = [f"{named(bout.target, bout.place)}: already {OUT[out]}."] * bool(out)
    return cautions + ["The rules allow no such shot now."] * rolls.plan.out_of_turn


def _working(rolls: Rolls, root: str) -> Html:
    """Blows that need the same roll for the same reasons are shown once."""
    workings = {tuple(blow.working.lines): name for name, blow in rolls.plan.blows}
    return join(
        join(
            tag("p.above", apart(name)) if len(workings) > 1 else None,
            tag("ol.working", working_lines(lines, root)),
        )
        for lines, name in workings.items()
    )


def attack_panel(state: State, guide: Guide, shown: Showing, root: str) -> Panel | None:
    attempt = state.attempt
    each = state.fight.find(attempt.attacker) if attempt else None
    if not attempt or not each:
        return None
    rules, bout = SEQUENCES[state.fight.sequence].attack, aiming.bout_of(state)
    who = named(each, attempt.place)
    left = len(aiming.yet_to_attack(each))
    if attempt.place is None and aiming.is_part_way(each):
        who = f"{apart(each.sheet.name)}, {left} to go"
    if not bout:
        return Panel(
            frame("Attack", heading(who, "Tap the target"), _CANCEL), None, "Tap the target."
        )
    target = named(bout.target, bout.place)
    if lacking := aiming.missing(bout, rules):
        wanted = listed(
            {"skill": "attacker's figure", "ac": "armour class"}[each] for each in lacking
        )
        lead = heading(f"{who} → {target}", f"Type the {wanted}")
        waiting = main_pair(_ROLL, _APPLY, False)
        # The dice boxes are there already, so that nothing jumps when the last figure is typed.
        boxes: list[Control] = [
            _dice_box(attempt, "roll", f"d{D20}", 1),
            _dice_box(attempt, "damage", "Damage", 1),
        ]
        body = _asked(bout, guide), _throw(boxes, tag("p.results"), [])
        return Panel(frame("Attack", lead, _CANCEL, *body), waiting, f"Type the {wanted}.")

    rolls = dice.read_rolls(bout, rules)
    if each.is_group and attempt.place is None:
        who = f"{apart(each.sheet.name)}, {rolls.attackers} of {left}"
        if rolls.attackers > left:
            who = said(some_of(each, each.able[: rolls.attackers]))
    lead = tag(
        "button.needs",
        tag("span.above", f"{who} → {target}"),
        " ",
        tag("span.big", _headline(rolls)),
        " ",
        tag("span.why", "Working"),
        type="button",
        aria_expanded=str(shown.working).lower(),
        data_action=sends(showing(working=not shown.working)),
    )
    chips, has_more = _chips(bout, shown.more)
    results, heard = _results(rolls)
    html = frame(
        "Attack",
        lead,
        _CANCEL,
        _working(rolls, root) if shown.working else None,
        (tag("p.aside.warn", text) for text in _cautions(bout, rolls)),
        widgets(ascending_offer(bout.target)),
        widgets(_weapons(each, attempt, rules, shown.more)),
        widgets(chips, "controls.options"),
        widgets(_how_many(bout, rolls), "controls.several"),
        _asked(bout, guide),
        _throw(_boxes(bout, rolls), results, _besides(bout, rolls)),
        extra=button(Button("More", showing(more=not shown.more), shown.more))
        if has_more
        else None,
    )
    return Panel(html, _buttons(rolls), heard or f"{who} → {target}. {_headline(rolls)}.")
