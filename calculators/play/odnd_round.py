"""The OD&D round: four phases, each in Dexterity order."""

from itertools import groupby

from calculators.core.answers import Link
from calculators.core.fields import Die
from calculators.core.inputs import Roll, roll_total
from calculators.odnd.oil import FIRE_DIE as DAMAGE_DIE
from calculators.odnd.oil import burn_round
from calculators.odnd.sequence import MONSTER_DEXTERITY_DICE, ROUND
from calculators.play import spells
from calculators.play.act import Act, handles, out_of_date
from calculators.play.free_round import free_round_words, surprised_side
from calculators.play.state import Combatant, Creature, Fight, set_mark, standing
from calculators.play.steps import (
    Button,
    Control,
    Cue,
    Entry,
    Keypad,
    Menu,
    Procedure,
    Step,
    about,
    named,
    names,
    next_round,
    switch,
)
from calculators.play.wounds import wound

DECLARATION, ATTACK, MOVEMENT, MAGIC = range(1, 5)


def _by_dexterity(combatants: list[Combatant]) -> list[Combatant]:
    return sorted(combatants, key=lambda each: -(each["dexterity"] or 0))


def _order_lines(combatants: list[Combatant]) -> list[tuple[str, str]]:
    lines = []
    for dexterity, group in groupby(_by_dexterity(combatants), lambda each: each["dexterity"]):
        tied = list(group)
        together = " (at once)" if dexterity and len(tied) > 1 else ""
        lines.append((f"Dex {dexterity or '?'}", names(tied) + together))
    return lines


def drop_prone(fight: Fight, combatant: Combatant) -> None:
    """Dropping and rolling is a move, so it leaves one prone from that phase on."""
    if "rolling" in combatant["marks"] and fight["at"] >= MOVEMENT:
        set_mark(combatant, "prone", True)


def _fires_due(fight: Fight) -> list[tuple[Combatant, int]]:
    if fight["at"] != MAGIC:
        return []
    return [
        (combatant, at)
        for combatant in fight["combatants"]
        for at, creature in enumerate(combatant["creatures"])
        if creature["fire"] and not creature["out"] and not creature["burn"]
    ]


def _burn(fight: Fight, combatant: Combatant, creature: Creature, die: int) -> None:
    first, rolling = creature["fire"] == "new", "rolling" in combatant["marks"]
    damage, burns_on = burn_round(die, first, rolling)
    creature["fire"] = "old" if burns_on else ""
    creature["burn"] = {"die": die, "damage": damage}
    if damage:
        wound(creature, damage)
        spells.interrupt(fight, combatant)


@handles("burn")
def burn(act: Act) -> None:
    combatant, creature = act.combatant(), act.creature()
    die = act.read(Die("Fire", DAMAGE_DIE))
    if not die or (combatant, act.action["creature"]) not in _fires_due(act.fight):
        raise out_of_date()
    _burn(act.fight, combatant, creature, die)


@handles("fire")
def light_or_put_out(act: Act) -> None:
    creatures = act.combatant()["creatures"]
    creature = act.pick("value", {str(at): each for at, each in enumerate(creatures)})
    creature["fire"] = "" if creature["fire"] else "new"


def _fire_control(combatant: Combatant) -> Control:
    creatures = combatant["creatures"]
    if len(creatures) == 1:
        return Button("Burn", about(combatant, "fire", value="0"), bool(creatures[0]["fire"]))
    options = {
        str(at): f"{'Put out' if creature['fire'] else 'Light'} no. {at + 1}"
        for at, creature in enumerate(creatures)
        if not creature["out"]
    }
    return Menu("", {"": "Burn…"} | options, "", about(combatant, "fire"))


def _cue(fight: Fight, combatant: Combatant, surprised: str | None) -> Cue:
    up = [(at, each) for at, each in enumerate(combatant["creatures"]) if not each["out"]]
    burning = [named(combatant, at) for at, each in up if each["fire"]]
    scorched = any(each["burn"] and each["burn"]["damage"] for _, each in up)
    texts = [
        free_round_words(combatant, surprised),
        spells.spell_state(combatant, scorched or combatant["broken_at"] != MAGIC),
        f"Burning: {', '.join(burning)}" if burning else "",
    ]
    controls: list[Control] = [switch(combatant, "prone"), _fire_control(combatant)]
    if combatant["side"] != surprised:
        stances = [switch(combatant, "set"), switch(combatant, "parrying")]
        controls = [*stances, *controls, *spells.spell_controls(combatant)]
    if any(each["fire"] == "old" and not each["burn"] for _, each in up):
        controls.append(switch(combatant, "rolling"))
    if combatant["dexterity"] is None and fight["at"] == DECLARATION and fight["round"] == 1:
        controls += _details(combatant)
    return Cue(". ".join(filter(None, texts)), controls)


def _fire_lines(fight: Fight) -> list[tuple[str, str]]:
    return [
        (
            "Fire",
            f"{named(combatant, at)} rolled {burned['die']}: {burned['damage']} damage, "
            + ("burns on" if creature["fire"] else "now out"),
        )
        for combatant in fight["combatants"]
        for at, creature in enumerate(combatant["creatures"])
        if (burned := creature["burn"])
    ]


def _step(fight: Fight) -> Step:
    at, surprised = fight["at"], surprised_side(fight)
    phase = ROUND.phases[at - 1]
    acting = [each for each in standing(fight) if each["side"] != surprised]
    forward = next_round(fight) if at == MAGIC else ROUND.phases[at].name.lower()
    lines, controls = _order_lines(acting), []
    if at == MAGIC:
        casters = [each for each in acting if spells.is_casting(each)]
        lines = _fire_lines(fight) + (_order_lines(casters) or [("Spells", "none")])
        for combatant, which in _fires_due(fight)[:1]:
            action = about(combatant, "burn", creature=which)
            controls = [Keypad(f"Fire on {named(combatant, which)}", DAMAGE_DIE, None, action)]
            lines, forward = _fire_lines(fight), "roll for the fire"
    attack = Link("To hit", "odnd.to-hit")
    return Step(
        phase.name,
        phase.text,
        ROUND.rule,
        forward,
        lines,
        controls,
        {each["id"]: _cue(fight, each, surprised) for each in standing(fight)},
        links=[attack] if at in (ATTACK, MOVEMENT) else [],
        order=_by_dexterity(fight["combatants"]),
    )


def _advance(fight: Fight, roll: Roll) -> bool:
    if due := _fires_due(fight):
        for combatant, at in due:
            _burn(fight, combatant, combatant["creatures"][at], roll(DAMAGE_DIE))
        return True
    fight["at"] += 1
    if fight["at"] == MOVEMENT:
        for combatant in fight["combatants"]:
            drop_prone(fight, combatant)
    return fight["at"] <= MAGIC


def _roll_dexterity(fight: Fight, roll: Roll) -> None:
    for monster in standing(fight, "foe"):
        monster["dexterity"] = monster["dexterity"] or roll_total(roll, MONSTER_DEXTERITY_DICE, 6)


def _close(fight: Fight) -> None:
    for combatant in fight["combatants"]:
        for mark in ("set", "parrying", "rolling"):
            set_mark(combatant, mark, False)
        for creature in combatant["creatures"]:
            creature["burn"] = None


def _details(combatant: Combatant) -> list[Control]:
    return [Entry("Dex", combatant["dexterity"], about(combatant, "dexterity"))]


ODND = Procedure(
    "OD&D house rules",
    "odnd.surprise",
    range(DECLARATION, MAGIC + 1),
    _step,
    _advance,
    _details,
    hurt=spells.interrupt,
    ready=_roll_dexterity,
    close=_close,
)
