"""OD&D surprise, which Swords & Spells borrows: round 1 is free if just one side was caught."""

from typing import Any

from calculators.odnd.surprise import Surprise
from calculators.play.model import Fight


def surprised_side(fight: Fight[Any]) -> str | None:
    if fight.round > 1 or not fight.surprise:
        return None
    outcome = Surprise(fight.surprise).result()
    return outcome if outcome in ("party", "foe") else None
