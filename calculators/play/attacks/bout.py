"""One attacker set against one target, and what a sequence must say about that."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from calculators.core.blows import Blow
from calculators.core.dice import Dice
from calculators.core.fields import MODIFIERS, Number
from calculators.core.sheets import Attack, Sheet
from calculators.core.tables import Table
from calculators.core.words import signed
from calculators.play.act import Act
from calculators.play.model import Attempt, Combatant, Creature, Fight, T

ON_OFF = ("", "1")
ROUTINE = "all"
MODIFIER = Number("Other bonus", 0, MODIFIERS)


class Option(NamedTuple):
    """Something about this attack that the referee may change."""

    name: str
    value: str
    values: tuple[str, ...]  # Empty for a number.
    usual: str  # What it is while it changes nothing.
    label: str = ""  # Of a house rule's row, which the view cannot know by name.


class Bout(Generic[T]):
    def __init__(
        self,
        fight: Fight[T],
        attempt: Attempt,
        attacker: Combatant[T],
        target: Combatant[T],
        place: int,
    ) -> None:
        self.fight, self.attempt, self.attacker, self.target = fight, attempt, attacker, target
        self.place = place
        self.victim: Creature = target.creatures[place]
        self.options: dict[str, Option] = {}

    def choose(self, name: str, values: tuple[str, ...], known: str | None = None) -> str:
        """Offers a choice, and returns it: the referee's, else what is known, else the first."""
        said = self.attempt.choices.get(name, known)
        value = said if said is not None and said in values else values[0]
        self.options[name] = Option(name, value, values, values[0])
        return value

    def flag(self, name: str, known: bool = False) -> bool:
        return bool(self.choose(name, ON_OFF, ON_OFF[known]))

    def house_rows(self, table: Table[int]) -> frozenset[str]:
        """Offers each row as a switch, and returns the keys of those that are on."""
        on = set()
        for row in table.rows:
            name = f"house-{row.key}"
            on |= {row.key} if self.flag(name) else set()
            self.options[name] = self.options[name]._replace(
                label=f"{row.label} {signed(row.value)}"
            )
        return frozenset(on)

    def fact(self, name: str, known: bool) -> None:
        """Offers a switch that is kept on the target's sheet."""
        self.options[name] = Option(name, ON_OFF[known], ON_OFF, "")

    def modifier(self) -> int:
        text = self.attempt.choices.get("modifier", "")
        self.options["modifier"] = Option("modifier", text, (), "")
        return MODIFIER.read(text)

    def attacks(self, missile: bool = False) -> list[Attack]:
        """One for each attack roll. `missile` is for an attack that the sheet does not name."""
        sheet, using = self.attacker.sheet, self.attempt.using
        if using == ROUTINE:
            made = routine(sheet)
        else:
            made = [each for at, each in enumerate(sheet.attacks) if str(at) == using]
        made = made or [Attack(missile=missile)]
        missile = self.flag("missile", made[0].missile or (missile and not made[0].name))
        return [each._replace(missile=missile) for each in made]


def routine(sheet: Sheet) -> list[Attack]:
    return [each for each in sheet.attacks if not each.missile] or list(sheet.attacks)


def has_routine(each: Combatant[Any]) -> bool:
    """Unless the sheet says, a monster's blows come together, and a character picks a weapon."""
    sheet = each.sheet
    is_person = each.retainer or (each.is_player_character and not sheet.hd)
    monster = not (sheet.character_class or is_person)
    together = monster if sheet.routine is None else sheet.routine
    melee = sum(not one.missile for one in sheet.attacks)
    return together and (len(routine(sheet)) if sheet.routine else melee) > 1


class Plan(NamedTuple):
    """What one creature rolls."""

    blows: list[tuple[str, Blow]]  # Each with the name of its weapon.
    is_throw: bool = False  # No damage, and the first miss ends it.
    out_of_turn: bool = False  # The sequence allows no such attack now, but the referee may.


class Throw(NamedTuple):
    """One d20, and its damage."""

    using: str
    blow: Blow
    place: int  # Which of the attackers.
    roll: int | None = None
    shown: int | None = None  # By the damage dice.

    @property
    def hit(self) -> bool:
        return self.roll is not None and self.blow.hits(self.roll)

    @property
    def dice(self) -> tuple[Dice, ...]:
        return self.blow.damage_dice(self.roll) if self.roll else ()

    @property
    def damage(self) -> int | None:
        return None if self.shown is None else self.blow.damage(self.shown)


class SideRoll(NamedTuple):
    """A die that an attack calls for besides. The attack can be applied without it."""

    sides: int
    wanted: int
    faces: tuple[int, ...] = ()


class Rolls(NamedTuple):
    """An attack's dice, as far as they have come."""

    plan: Plan
    attackers: int
    throws: list[Throw]
    besides: dict[str, SideRoll]
    faults: dict[str, str]  # By box.
    called: int = 0  # Damage given with no d20, by a player who rolled for themselves.

    @property
    def damage(self) -> int:
        return self.called or sum(each.damage or 0 for each in self.throws)


class AttackRules(NamedTuple):
    skill: Callable[[Sheet], object]  # Raises `InputError` for a sheet that cannot attack yet.
    plan: Callable[[Bout[Any]], Plan]
    asks_damage: bool = False
    throws: tuple[str, ...] = ()  # What anyone may use, beside their sheet's attacks.
    boxes: tuple[str, ...] = ()  # For the dice that `besides` may call for.
    with_weapon: tuple[str, ...] = ()  # Choices that are offered again with the same weapon,
    with_group: tuple[str, ...] = ()  # and for the rest of a group.
    at_once: Callable[[Bout[Any]], bool] = lambda bout: False  # The target's own attack is, too.
    shooting: Callable[[Fight[Any], Combatant[Any]], bool | None] = lambda fight, each: None
    besides: Callable[[Bout[Any], list[Throw]], dict[str, SideRoll]] = lambda bout, throws: {}
    land: Callable[[Act[Any], Bout[Any], Rolls], None] = lambda act, bout, rolls: None
