"""Spells that are declared for the round, and lost to any hurt before they take effect."""

from calculators.core.fields import Number
from calculators.play.act import Act, handles
from calculators.play.state import Combatant, Fight
from calculators.play.steps import Button, Control, about

_CASTING = Number("Casting time", 0, (0, 99))


@handles("cast")
def declare_spell(act: Act) -> None:
    caster = act.combatant()
    caster["casting"] = act.read(_CASTING)
    if not caster["spell"]:
        caster["broken_at"] = None


def interrupt(fight: Fight, caster: Combatant) -> None:
    if (caster["casting"] or caster["spell"]) and caster["broken_at"] is None:
        caster["broken_at"] = fight["at"]


def is_casting(caster: Combatant) -> bool:
    return bool(caster["casting"]) and caster["broken_at"] is None


def spell_state(caster: Combatant, in_time: bool) -> str:
    """Without `in_time`, only the referee knows whether the hurt came before the spell."""
    if not caster["casting"]:
        return ""
    if is_casting(caster):
        return "Casting"
    return "Hurt: the spell is lost" + ("" if in_time else ", unless it had already taken effect")


def hurt_button(caster: Combatant) -> Button:
    """For a caster whose hit points are not being counted."""
    return Button("Hurt", about(caster, "hurt"))


def spell_controls(caster: Combatant) -> list[Control]:
    on = bool(caster["casting"])
    cast = Button("Cast", about(caster, "cast", value=int(not on)), on)
    return [cast, hurt_button(caster)] if is_casting(caster) else [cast]
