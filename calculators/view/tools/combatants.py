"""One combatant's row in the tracker. Ids let a redraw keep the box that is being typed in."""

from calculators.play.state import SIDES, Combatant, Creature, is_up, other
from calculators.play.steps import Button, Control, Cue, Entry, Procedure, about, switch
from calculators.view.html import Html, tag
from calculators.view.tools.widgets import button, opener, widget, widgets


def _out_buttons(each: Combatant, at: int | None) -> list[Html]:
    """For one creature, or (with None) for whichever of a group is next to go."""
    out = None if at is None else each["creatures"][at]["out"].replace("absent", "down")
    which = {} if at is None else {"creature": at}
    return [
        button(
            Button(
                how.capitalize(),
                about(each, "out", how="" if out == how else how, **which),
                None if out is None else out == how,
            )
        )
        for how in ("down", "fled")
    ]


def _hit_points(each: Combatant, at: int, creature: Creature) -> list[Html]:
    if creature["hp"] is None:
        return []
    return [
        widget(Entry("HP", creature["hp"], about(each, "hp", creature=at))),
        widget(Entry("Hit for", None, about(each, "damage", creature=at))),
    ]


def _creature_line(each: Combatant, at: int, creature: Creature) -> Html:
    return tag(
        "div.creature" + ".out" * bool(creature["out"]),
        tag("b", str(at + 1)),
        _hit_points(each, at, creature),
        _out_buttons(each, at),
        id=f"hp-{each['id']}-{at}",
        role="group",
        aria_label=f"No. {at + 1}",
    )


def _details(each: Combatant, procedure: Procedure) -> Html | None:
    full = [str(creature["max_hp"]) for creature in each["creatures"] if creature["max_hp"]]
    group = len(each["creatures"]) > 1
    hp = " ".join(full if len(set(full)) > 1 else full[:1])
    side = other(each["side"])
    controls: list[Control] = [
        Entry(
            "Full HP, one or a list" if group else "Full HP",
            hp,
            about(each, "full-hp"),
            not group,
        ),
        *procedure.details(each),
        Entry("Hit dice", each["hit_dice"], about(each, "hit-dice"), numeric=False),
        Entry("Rename", each["name"], about(each, "rename"), numeric=False),
        switch(each, "leader"),
        Button(f"To the {SIDES[side].lower()}", about(each, "side", side=side)),
        Button("Remove", about(each, "remove")),
    ]
    return tag("div.details", widgets(controls), id=f"details-{each['id']}")


def row(each: Combatant, cue: Cue, procedure: Procedure, opened: bool) -> Html:
    creatures = each["creatures"]
    group = len(creatures) > 1
    itemised = group and (opened or any(creature["hp"] is not None for creature in creatures))
    facts = [SIDES[each["side"]]]
    if group:
        facts.append(f"{sum(not creature['out'] for creature in creatures)} of {len(creatures)}")
    if "leader" in each["marks"]:
        facts.append("leader")
    head = tag(
        "div.head",
        tag("p", tag("bdi", each["name"]), " ", tag("small", " · ".join(facts))),
        None if itemised else _out_buttons(each, None if group else 0),
        opener(each["id"], each["name"], opened),
    )
    own_hp = [] if group else _hit_points(each, 0, creatures[0])
    return tag(
        f"section.row.{each['side']}" + ".acts" * cue.acts + ".out" * (not is_up(each)),
        head,
        tag("p.cue", cue.text) if cue.text else None,
        _details(each, procedure) if opened else None,
        widgets(cue.controls),
        tag("div.controls", own_hp, id=f"hp-{each['id']}") if own_hp else None,
        [_creature_line(each, at, one) for at, one in enumerate(creatures)] if itemised else None,
        id=f"row-{each['id']}",
        role="group",
        aria_label=each["name"],
    )
