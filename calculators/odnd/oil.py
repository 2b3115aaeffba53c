"""Flaming oil: the flask, the torch, and the fire round by round."""

from fractions import Fraction
from functools import cache

from calculators.core import attack
from calculators.core.answers import Bar, Bars, Link, Result
from calculators.core.attack import needs_words
from calculators.core.blows import D20
from calculators.core.catalog import calculator
from calculators.core.fields import HIT_POINTS, Choice, Die, Flag, ListOf, Number
from calculators.core.inputs import Roll
from calculators.core.odds import at_least, chance_bars
from calculators.core.sheets import Attack, Sheet
from calculators.core.sources import HOUSE_RULES
from calculators.core.tables import modifiers
from calculators.core.words import counted, percent, signed
from calculators.core.working import Working
from calculators.odnd.combat_bonus import Attacker, combat_bonus, start_attack

PAGE = "odnd/oil/"
FIRE_RULE = PAGE + "#the-fire"

SIZES = modifiers(
    "Size of the target",
    PAGE,
    HOUSE_RULES,
    ("Size", "Flask to hit"),
    [("S", "Small", 0), ("M", "Medium", 2), ("L", "Large", 4)],
)
TORCH_ARMOUR_CLASS = 9
FIRE_DIE = 6
CATCHES_ON = 4  # The first round's die: this or more keeps the fire alight.
GOES_OUT_ON = 5  # Later rounds: this or more puts it out, with no damage.
GOES_OUT_ROLLING_ON = 3

_FACES = range(1, FIRE_DIE + 1)
_SPREAD = 12  # Totals that get a bar of their own.


def throws(work: Working, thrower: Sheet, target: Sheet, size: str, other: int) -> tuple[int, int]:
    """The rolls needed for the flask and for the torch."""
    bonus, row = combat_bonus(thrower), SIZES.row(size)
    start_attack(work, target, bonus, Attack(), other)
    work.take_bonus(f"{row.label} target", row.value, row)
    flask = work.total("Flask needs", "#two-throws")
    start_attack(work, Sheet(ac=TORCH_ARMOUR_CLASS), bonus, Attack(), other)
    return flask, work.total("Torch needs", "#two-throws")


def burn_round(die: int, first: bool, rolling: bool) -> tuple[int, bool]:
    """One round's damage, and whether the fire burns on."""
    if first:
        return die, die >= CATCHES_ON
    out = die >= (GOES_OUT_ROLLING_ON if rolling else GOES_OUT_ON)
    return (0, False) if out else (die, True)


def _later_damage(rolling: bool) -> list[int]:
    return [die for die in _FACES if burn_round(die, False, rolling)[1]]


def mean_burn(rolling: bool) -> Fraction:
    burns = _later_damage(rolling)
    later = Fraction(sum(burns), FIRE_DIE - len(burns))  # A geometric series.
    return (sum(_FACES) + later * sum(die >= CATCHES_ON for die in _FACES)) / FIRE_DIE


@cache
def reaches(total: int, rolling: bool) -> Fraction:
    """The chance that a fire does at least `total`. It has no last round, so no die can list it."""
    # ways[n] / FIRE_DIE**n is the chance that the later rounds do n or more. Whole numbers
    # keep this quick where Fractions would not be.
    burns, ways = _later_damage(rolling), [1]
    for n in range(1, total):
        ways.append(sum(ways[max(n - die, 0)] * FIRE_DIE ** (min(die, n) - 1) for die in burns))
    chance = Fraction(0)
    for die in _FACES:
        if die >= total:
            chance += 1
        elif die >= CATCHES_ON:
            chance += Fraction(ways[total - die], FIRE_DIE ** (total - die))
    return chance / FIRE_DIE


class Oil(Attacker):
    ac = attack.armour_class(9)
    modifier = attack.attack_modifier()
    hp = Number("Target's hit points", 4, HIT_POINTS)
    size = Choice(
        "Target's size",
        "M",
        {row.key: f"{row.label} {signed(row.value)}" for row in SIZES.rows},
        {row.label: row.key for row in SIZES.rows},
    )
    flask_roll = Die("Flask d20", D20)
    torch_roll = Die("Torch d20", D20)
    burn = ListOf[int](Die(f"Fire: a d{FIRE_DIE} each round", FIRE_DIE))
    drop_and_roll = Flag("Target drops and rolls")

    def throws(self, work: Working) -> tuple[int, int]:
        return throws(work, self.sheet(), Sheet(ac=self.ac), self.size, self.modifier)

    def ignited(self, flask_needs: int, torch_needs: int) -> bool | None:
        if self.flask_roll is None:
            return None
        if self.flask_roll < flask_needs:
            return False
        return None if self.torch_roll is None else self.torch_roll >= torch_needs

    def fire(self) -> list[tuple[int, bool]]:
        return [burn_round(die, not at, self.drop_and_roll) for at, die in enumerate(self.burn)]

    def rolled(self, roll: Roll) -> dict[str, str]:
        """Both throws, then one round of fire a tap; once it is over, a new attack."""
        ignited = self.ignited(*self.throws(Working(PAGE)))
        if all(burning for _, burning in self.fire()) and (ignited or self.burn):
            return {"burn": " ".join(map(str, (*self.burn, roll(FIRE_DIE))))}
        flask = self.flask_roll if ignited is None and not self.burn else None
        return {"flask_roll": str(flask or roll(D20)), "torch_roll": str(roll(D20)), "burn": ""}


def _burn(given: Oil, work: Working) -> tuple[int | None, bool | None]:
    burning = None
    for at, (damage, burns_on) in enumerate(given.fire()):
        if burning is False:
            raise Oil.burn.error(f"the fire went out in round {at}. Use no dice after that one")
        burning = burns_on
        text = f"Round {at + 1}: rolled {given.burn[at]}, {'burns on' if burning else 'goes out'}"
        if at == 0:
            work.start(text, damage, FIRE_RULE)
        elif damage:
            work.add(text, damage, FIRE_RULE)
        else:
            work.say(text, FIRE_RULE)
    return (work.total("Fire damage", FIRE_RULE) if given.burn else None), burning


def _spread(rolling: bool, damage: int | None) -> Bars:
    chances = {
        str(total): reaches(total, rolling) - reaches(total + 1, rolling)
        for total in range(1, _SPREAD + 1)
    } | {f"{_SPREAD + 1} or more": reaches(_SPREAD + 1, rolling)}
    tallest, lit = max(chances.values()), min(damage or 0, _SPREAD + 1)
    bars = [
        Bar(label, chance / tallest, percent(chance), total == lit)
        for total, (label, chance) in enumerate(chances.items(), 1)
    ]
    return Bars("Total damage, once alight", bars)


@calculator("Flaming oil", PAGE, Oil)
def oil(given: Oil) -> Result:
    work = Working(PAGE)
    flask, torch = given.throws(work)
    ignited = given.ignited(flask, torch)
    damage, burning = _burn(given, work)
    chance = at_least(flask, D20) * at_least(torch, D20)
    values = {
        "flask_needs": flask,
        "torch_needs": torch,
        "ignite_chance": chance,
        "mean_burn": mean_burn(given.drop_and_roll),
        "kill_chance": reaches(given.hp, given.drop_and_roll),
        "ignited": ignited,
        "damage": damage,
        "burning": burning,
    }
    kills = f"{{kill_chance:%}} to kill at {counted(given.hp, 'hit point')}"
    facts = [f"Once alight: {{mean_burn}} damage on average, {kills}"]
    headline = "Ignites {ignite_chance:%}"
    then = "Throw the flask, then the torch. Both must hit."
    if damage is not None:
        headline = "{damage} damage · " + ("still burning" if burning else "fire out")
        then = "Roll again at the head of the next Magic phase." if burning else "The fire is over."
        if damage >= given.hp:
            then = f"That is all of the target's hit points. {then}"
    elif ignited:
        headline = "Alight"
        then = f"Roll a d{FIRE_DIE} as the Magic phase begins. A burning caster loses the spell."
    elif ignited is False and (given.flask_roll or 0) < flask:
        headline, then = "Flask misses", "There is no oil on the target to light."
    elif ignited is False:
        headline, then = "Torch misses", "The target is oily, but not alight."
    if "ignite_chance" not in headline:
        facts.insert(0, "Both throws hit {ignite_chance:%} of the time")
    detail = " · ".join(
        f"{name} needs {{{name.lower()}_needs}}"
        + ("+" if 1 < needs <= D20 else f" ({needs_words(needs)})")
        for name, needs in (("Flask", flask), ("Torch", torch))
    )
    links = [Link("Check morale", "odnd.morale")]
    if given.drop_and_roll:
        carried = given.carried() | {"ac": given.ac, "prone": True}
        links.insert(0, Link("Attack the prone target", "odnd.to-hit", carried))
    charts = chance_bars(chance, "Ignites", "Fails", ignited), _spread(given.drop_and_roll, damage)
    missed = ignited is False and given.burn
    notes = (
        ["A throw missed, so those fire dice count only if it was lit some other way."]
        if missed
        else []
    )
    return Result(values, headline, detail, work, then, links, charts, facts, notes)
