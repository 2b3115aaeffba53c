"""A class and level, such as "fighter 4", "F4" or "4th level magic-user"."""

import re

from calculators.core.fields import LEVELS, Field
from calculators.core.sheets import CLASSES
from calculators.core.words import listed, quoted

CLASS_NAMES = (
    {name[0]: name for name in CLASSES}
    | {name[:3]: name for name in CLASSES}
    | {name.replace("-", ""): name for name in CLASSES}
    | {"ftr": "fighter", "fightingman": "fighter", "clr": "cleric", "cl": "cleric"}
    | dict.fromkeys(("th", "thf"), "thief")
    | dict.fromkeys(("mu", "mage", "wizard"), "magic-user")
)


class ClassField(Field[tuple[str, int] | None]):
    accepts = f"a class and a level to {LEVELS[1]}, such as “fighter 4” or “MU3”"

    def __init__(self) -> None:
        super().__init__("Class and level", "")

    def parse(self, text: str) -> tuple[str, int]:
        levels = re.findall(r"-?[0-9]+", re.sub(r"(?<=[^\W\d])-", " ", text))
        letters = re.sub(
            r"\d+(?:(?:st|nd|rd|th)\b)?|le?ve?l|\blv?(?![a-z])|[\W_]", "", text.lower()
        )
        if letters not in CLASS_NAMES:
            raise ValueError(f"{quoted(text)} names no {listed(CLASSES, 'or')}")
        if len(levels) != 1:
            raise ValueError(f"{quoted(text)} needs one level")
        if not 0 <= int(levels[0]) <= LEVELS[1]:
            raise ValueError(f"level {quoted(levels[0])} is out of range")
        return CLASS_NAMES[letters], int(levels[0])
