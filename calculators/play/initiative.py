"""One die for each side, typed or rolled."""

from calculators.adnd import initiative as adnd
from calculators.core.inputs import Roll
from calculators.play.state import SIDES, Fight, Side
from calculators.play.steps import Control, Keypad
from calculators.swords import sequence as swords


def keypads(fight: Fight, sides: int) -> list[Control]:
    return [
        Keypad(
            f"{name} d{sides}", sides, fight["initiative"][side], {"do": "initiative", "side": side}
        )
        for side, name in SIDES.items()
    ]


def rolled(fight: Fight) -> tuple[int, int] | None:
    party, foe = fight["initiative"]["party"], fight["initiative"]["foe"]
    return (party, foe) if party and foe else None


def roll_missing(fight: Fight, sides: int, roll: Roll) -> None:
    for side in SIDES:
        fight["initiative"][side] = fight["initiative"][side] or roll(sides)


def clear(fight: Fight) -> None:
    fight["initiative"] = {"party": None, "foe": None}


def winner(fight: Fight) -> Side | None:
    """None until both dice are in, and on a tie."""
    dice = rolled(fight)
    rule = swords.who_is_first if fight["sequence"] == "swords" else adnd.who_is_first
    return next((side for side in SIDES if dice and side == rule(*dice)), None)


def dice_line(fight: Fight) -> tuple[str, str]:
    party, foe = rolled(fight) or ("?", "?")
    return "Dice", f"party {party}, foes {foe}"
