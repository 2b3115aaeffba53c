"""One action being carried out, and the register of what each kind of action does."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from calculators.core.errors import InputError
from calculators.core.fields import Die, Field
from calculators.core.inputs import Roll
from calculators.core.words import quoted
from calculators.play.state import LONGEST_NAME, SIDES, Combatant, Creature, Retainer, Side, State

T = TypeVar("T")
Action = Mapping[str, Any]  # {"do": its kind, and whatever that kind needs}


def out_of_date() -> InputError:
    """For a tap on something that another tab, or an earlier tap, has since changed."""
    return InputError("That is no longer possible: the fight or the roster has moved on.")


class Act:
    def __init__(self, state: State, action: Action, roll: Roll) -> None:
        self.state = state
        self.fight = state["fight"]
        self.roster = state["roster"]
        self.action = action
        self.roll = roll
        self.text = str(action.get("value", ""))

    def read(self, field: Field[T]) -> T:
        return field.read(self.text)

    def pick(self, key: str, options: Mapping[Any, T]) -> T:
        if self.action.get(key) not in options:
            raise out_of_date()
        return options[self.action[key]]

    def one_of(self, key: str, options: Iterable[T]) -> T:
        return self.pick(key, {option: option for option in options})

    def typed_or_rolled(self, die: Die) -> int | None:
        """None if the box was left blank."""
        return self.read(die) if "value" in self.action else self.roll(die.sides)

    def side(self) -> Side:
        return self.one_of("side", SIDES)

    def combatant(self) -> Combatant:
        return self.pick("id", {each["id"]: each for each in self.fight["combatants"]})

    def creature(self) -> Creature:
        return self.pick("creature", dict(enumerate(self.combatant()["creatures"])))

    def retainer(self) -> Retainer:
        return self.pick("id", {each["id"]: each for each in self.roster["retainers"]})

    def new_id(self) -> int:
        self.state["last_id"] += 1
        return self.state["last_id"]


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise InputError("Name: type a name first.", "name")
    if len(name) > LONGEST_NAME:
        cause = f"{quoted(name)} has {len(name)} characters. Use {LONGEST_NAME} at most"
        raise InputError(f"Name: {cause}.", "name")
    return name


HANDLERS: dict[str, Callable[[Act], None]] = {}


def handles(kind: str) -> Callable[[Callable[[Act], None]], Callable[[Act], None]]:
    """A handler changes `act.state`, which is a copy, or raises `InputError`."""

    def register(handler: Callable[[Act], None]) -> Callable[[Act], None]:
        HANDLERS[kind] = handler
        return handler

    return register
