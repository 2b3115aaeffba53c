"""What damage does to one creature."""

from calculators.play.state import Creature


def set_hit_points(creature: Creature, hp: int | None) -> None:
    """At 0 a creature is down; healed from 0, it is up again."""
    if hp == 0 and not creature["out"]:
        creature["out"] = "down"
    elif creature["hp"] == 0 and hp and creature["out"] != "fled":
        creature["out"] = ""
    creature["hp"] = hp
    creature["max_hp"] = None if hp is None else max(hp, creature["max_hp"] or 0)


def wound(creature: Creature, damage: int) -> None:
    if creature["hp"] is not None:
        set_hit_points(creature, max(creature["hp"] - damage, 0))
