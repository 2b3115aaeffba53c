"""What was guessed or could not be read, in words."""

from calculators.core.sheets import MOST_DOUBTS

_LONGEST_QUOTE = 40


def figure(digits: str) -> int:
    """A signed whole number. Any that is far too long is merely out of range."""
    bare = digits.lstrip("+- ")
    return int(bare if len(bare) < 9 else "9" * 9) * (-1 if digits.startswith("-") else 1)


class Doubts:
    def __init__(self) -> None:
        self._said: dict[str, None] = {}

    def add(self, field: str, seen: str, outcome: str = "could not be read") -> None:
        quote = seen if len(seen) <= _LONGEST_QUOTE else seen[: _LONGEST_QUOTE - 1] + "…"
        self._said[f"{field}: “{quote}” {outcome}."] = None

    def within(self, field: str, digits: str, limits: tuple[int, int]) -> int | None:
        if limits[0] <= figure(digits) <= limits[1]:
            return figure(digits)
        self.add(field, digits, "is out of range")
        return None

    def listed(self) -> tuple[str, ...]:
        said = tuple(self._said)
        if len(said) <= MOST_DOUBTS:
            return said
        return (
            *said[: MOST_DOUBTS - 1],
            f"{len(said) - MOST_DOUBTS + 1} more things are in doubt.",
        )
