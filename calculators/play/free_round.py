"""OD&D surprise, which Swords & Spells borrows: round 1 is free if just one side was caught."""

from calculators.core.words import signed
from calculators.odnd.surprise import SURPRISE_BONUS, Surprise
from calculators.play.state import Combatant, Fight


def surprised_side(fight: Fight) -> str | None:
    if fight["round"] != 1 or not fight["surprise"]:
        return None
    outcome = Surprise(fight["surprise"]).result()
    return outcome if outcome in ("party", "foe") else None


def free_round_words(combatant: Combatant, surprised: str | None) -> str:
    if combatant["side"] == surprised:
        return "Surprised"
    return f"Free round: {signed(SURPRISE_BONUS)} to hit" if surprised else ""
