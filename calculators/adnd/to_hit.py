"""An AD&D attack: THAC0, less armour class, less bonuses."""

from calculators.adnd.thac0 import ARMOUR_CLASSES, BOOK_NAMES, CLASSES, PAGE, THAC0, strength_row
from calculators.core import attack
from calculators.core.answers import Link, Result
from calculators.core.attack import D20, needs_words
from calculators.core.catalog import calculator
from calculators.core.fields import (
    LEVELS,
    Choice,
    Die,
    Flag,
    HitDiceField,
    Number,
    StrengthField,
    When,
)
from calculators.core.hit_dice import rung
from calculators.core.inputs import Inputs, Roll
from calculators.core.odds import at_least, chance_bars
from calculators.core.words import number, signed
from calculators.core.working import Working

EXTRA_20S = 5  # The books' matrices print 20 this many more times before going on to 21.

_RARE = "Which book"


def matrix_roll(needed: int, repeating: bool) -> int:
    """What is asked for before bonuses, where THAC0 less armour class is `needed`."""
    return max(D20, needed - EXTRA_20S) if repeating and needed > D20 else needed


def best_armour_class(thac0: int, total: int, repeating: bool) -> int:
    return thac0 - total - (EXTRA_20S if repeating and total >= D20 else 0)


class Attack(Inputs):
    attacker = Choice(
        "Attacker",
        "custom",
        {"custom": "By THAC0"} | {name: name.capitalize() for name in (*CLASSES, "monster")},
    )
    thac0 = Number("THAC0", 20, (-10, 30), when=When("attacker", ("custom",)))
    level = Number("Level", 1, (0, LEVELS[1]), when=When("attacker", tuple(CLASSES)))
    hd = HitDiceField(when=When("attacker", ("monster",)))
    ac = attack.armour_class(10)
    modifier = attack.attack_modifier()
    strength = StrengthField()
    count = attack.attackers()
    roll = Die("d20", D20)
    rolls = attack.volley_dice()
    tables = Choice(
        "THAC0 tables",
        "osric",
        BOOK_NAMES,
        when=When("attacker", ("custom",), unless=True),
        fold=_RARE,
    )
    repeating_20s = Flag("Repeating 20s, as in the books", fold=_RARE)

    def rolled(self, roll: Roll) -> dict[str, str]:
        return attack.roll_attacks(self.count, roll)


def _thac0(given: Attack, work: Working) -> int:
    if given.attacker == "custom":
        work.start("THAC0", given.thac0, "#the-roll")
    elif given.attacker == "monster":
        row = THAC0[given.tables]["monster"].at(rung(given.hd))
        work.start(f"THAC0 for hit dice {given.hd}", row.value, row)
    else:
        table = THAC0[given.tables][CLASSES[given.attacker]]
        if given.level < int(table.rows[0].key):
            raise Attack.level.error(f"only fighters have a level 0. Use 1 to {LEVELS[1]}")
        row = table.at(given.level)
        work.start(f"THAC0 of a level {given.level} {given.attacker}", row.value, row)
    return work.sum


@calculator("To hit", PAGE, Attack)
def to_hit(given: Attack) -> Result:
    work = Working(PAGE)
    thac0, repeating = _thac0(given, work), given.repeating_20s
    work.add(f"Armour class {number(given.ac)}", -given.ac, "#the-roll")
    work.add("Repeating 20s", matrix_roll(work.sum, repeating) - work.sum, "#repeating-20s")
    bonus, damage = given.modifier, 0
    if given.strength:
        row = strength_row(given.strength)
        bonus, damage = bonus + row.value[0], row.value[1]
        work.add(f"Strength {given.strength} ({signed(row.value[0])})", -row.value[0], row)
    work.add(f"Other bonus ({signed(given.modifier)})", -given.modifier, "#the-roll")
    needs = work.total("Needed on d20", "#the-roll")

    chance = at_least(needs, D20)
    roll, volley = given.roll, given.rolls[: given.count]
    hit = None if roll is None else roll >= needs
    hits = sum(each >= needs for each in volley) if volley else None
    values = {
        "thac0": thac0,
        "needs": needs,
        "chance": chance,
        "mean_hits": chance * given.count,
        "hit": hit,
        "best_ac": None if roll is None else best_armour_class(thac0, roll + bonus, repeating),
        "hits": hits,
        "damage_bonus": damage,
    }

    against = f"THAC0 {{thac0}} against armour class {number(given.ac)}"
    if given.count != 1 and (volley or roll is None):
        headline, detail = attack.volley_words(needs, given.count, volley)
    else:
        headline, detail = attack.attack_words(needs, roll, against)
    facts = [] if detail == against else [against]
    if roll is not None:
        facts.append("That roll hits armour class {best_ac} or worse")
    if damage:
        facts.append("Strength gives {damage_bonus:+} to damage")
    notes = []
    other = matrix_roll(thac0 - given.ac, not repeating) - bonus
    if other != needs:
        switch = "Without" if repeating else "With"
        notes.append(f"{switch} the books' repeating 20s, this attack {needs_words(other)}.")
        if other > D20:
            notes[0] = f"{notes[0][:-1]} (it needs {other})."
    then = "Roll the d20. No roll hits or misses automatically."
    if hits if volley else hit:
        then = "Roll the weapon's damage. A caster who is hit before the spell ends loses it."
    elif hit is False or hits == 0:
        then = "No damage. Go on to the next attacker."
    charts = (
        chance_bars(chance, "Hit", "Miss", None if volley else hit),
        attack.needs_strip(
            lambda ac: matrix_roll(thac0 - ac, repeating) - bonus, ARMOUR_CLASSES, given.ac
        ),
    )
    links = [Link("Check morale", "adnd.morale")]
    return Result(values, headline, detail, work, then, links, charts, facts, notes)
