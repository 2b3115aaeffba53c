"""The inputs of a surprise check, which OD&D and AD&D then read in their own ways."""

from calculators.core.fields import Die, Number, When
from calculators.core.words import counted

SURPRISE_DIE = 6
WHO_IS_SURPRISED = {
    "party": "Party surprised",
    "foe": "Foes surprised",
    "both": "Both surprised",
    "neither": "No surprise",
}


def who_is_surprised(party: bool, foe: bool) -> str:
    if party:
        return "both" if foe else "party"
    return "foe" if foe else "neither"


def surprise_range(side: str, usual: int) -> Number[int]:
    return Number(f"{side} surprised up to", usual, (0, SURPRISE_DIE), hint="0 for an ambusher")


def surprise_die(side: str, range_name: str) -> Die:
    return Die(f"{side} d{SURPRISE_DIE}", SURPRISE_DIE, when=When(range_name, ("0",), unless=True))


def die_shown(roll: int | None, surprised_on: int) -> int | None:
    """A side that cannot be surprised needs no die: any face will do."""
    return roll if surprised_on else SURPRISE_DIE


def surprise_words(side: str, roll: int | None, surprised_on: int) -> str:
    if not surprised_on:
        return f"{side}: cannot be surprised"
    if roll is None:
        return f"{side}: surprised {counted(surprised_on, 'time')} in {SURPRISE_DIE}"
    verdict = "surprised" if roll <= surprised_on else "not surprised"
    return f"{side}: rolled {roll} against {surprised_on} or less, so {verdict}"
