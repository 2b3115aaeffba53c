"""Names as they are typed, and keeping them apart."""

import re
from collections.abc import Iterable
from itertools import count

from calculators.core.errors import InputError
from calculators.core.sheets import LONGEST_NAME
from calculators.core.words import quoted


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise InputError("Name: type a name first.", "name")
    if len(name) > LONGEST_NAME:
        cause = f"{quoted(name)} has {len(name)} characters. Use {LONGEST_NAME} at most"
        raise InputError(f"Name: {cause}.", "name")
    return name


def name_and_count(text: str) -> tuple[str, int]:
    """ "Orc ×8" and "Orc x8" are groups; "Rex8" and "Guard 2" are names."""
    name = " ".join(text.split())
    group = re.search(r"(?: [xXｘхХ]| ?[×*✕✖]) ?(\d{1,99})$", name)
    if not group or not group.start():
        return checked_name(name), 1
    return checked_name(name[: group.start()]), int(group[1])


def numbered(name: str, others: Iterable[str]) -> str:
    """A second "Orc" is "Orc 2", and a second "Guard 2" is "Guard 3"."""
    taken = {each.casefold() for each in others}
    if name.casefold() not in taken:
        return name
    stem = re.sub(r" [0-9]{1,3}$", "", name)
    after = int(name[len(stem) :] or 1)
    tries = (f"{stem[: LONGEST_NAME - len(str(n)) - 1]} {n}" for n in count(after + 1))
    return next(each for each in tries if each.casefold() not in taken)
