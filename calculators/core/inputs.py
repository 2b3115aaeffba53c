"""A calculator's declared inputs, read together."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from calculators.core.errors import InputError
from calculators.core.fields import Die, Field
from calculators.core.words import listed, quoted

Roll = Callable[[int], int]  # Rolls one die with this many sides.


def roll_total(roll: Roll, count: int, sides: int) -> int:
    return sum(roll(sides) for _ in range(count))


class Inputs:
    """Subclass this with one `Field` for each input, in the order of the form."""

    fields: ClassVar[dict[str, Field[Any]]] = {}

    def __init_subclass__(cls) -> None:
        declared = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        cls.fields = cls.fields | declared

    def __init__(self, raw: Mapping[str, object]) -> None:
        if not isinstance(raw, Mapping):
            raise InputError("Give the inputs as a mapping of names to values.")
        for name in raw:
            if name not in self.fields:
                known = listed(self.fields, "or")
                raise InputError(f"{quoted(str(name))} is not an input here. Use {known}.", name)
        for name, field in self.fields.items():
            given = name in raw and self.applies(field)
            setattr(self, name, field.read(raw[name]) if given else field.blank())

    def applies(self, field: Field[Any]) -> bool:
        when = field.when
        if when is None:
            return True
        value = getattr(self, when.name)
        return (("" if value is None else str(value)) in when.values) != when.unless

    def rolled(self, roll: Roll) -> dict[str, str]:
        """What the Roll button writes into the dice fields."""
        return {
            name: str(roll_total(roll, field.count, field.sides)) if self.applies(field) else ""
            for name, field in self.fields.items()
            if isinstance(field, Die)
        }
