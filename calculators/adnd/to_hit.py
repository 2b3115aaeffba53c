"""The form for an AD&D attack."""

from calculators.adnd.attack import ADDED, Situation, attack, best_armour_class
from calculators.adnd.thac0 import ARMOUR_CLASSES, BOOK_NAMES, PAGE, THAC0, thac0_of
from calculators.core import attack as form
from calculators.core import weapon
from calculators.core.answers import Bars, Link, Result, Strip
from calculators.core.attack import needs_words
from calculators.core.blows import D20
from calculators.core.catalog import calculator
from calculators.core.fields import (
    LEVELS,
    THAC0S,
    Choice,
    Die,
    Flag,
    HitDiceField,
    Number,
    StrengthField,
    When,
)
from calculators.core.inputs import Inputs, Roll, Stage
from calculators.core.odds import at_least, chance_bars
from calculators.core.sheets import CLASSES, Attack, Sheet
from calculators.core.words import number

_RARE = "Which book"


class ToHit(Inputs):
    of_character = (
        *("attacker", "thac0", "level", "hd", "strength", "tables", "repeating_20s"),
        *weapon.INPUTS,
    )
    of_roll = ("rolls", "damage_roll")
    house_rows = ADDED.rows

    attacker = Choice(
        "Attacker",
        "custom",
        {"custom": "By THAC0"} | {name: name.capitalize() for name in (*CLASSES, "monster")},
    )
    thac0 = Number("THAC0", 20, THAC0S, when=When("attacker", ("custom",)))
    level = Number("Level", 1, (0, LEVELS[1]), when=When("attacker", tuple(CLASSES)))
    hd = HitDiceField(when=When("attacker", ("monster",)))
    ac = form.armour_class(10)
    modifier = form.attack_modifier()
    strength = StrengthField(offered=When("attacker", ("monster",), unless=True))
    count = form.attackers()
    weapon_bonus = weapon.bonus()
    damage = weapon.DamageField()
    find_ac = weapon.find_ac()
    missile = Flag("Missile: no Strength", fold=weapon.FOLD)
    roll = Die("d20", D20)
    damage_roll = weapon.damage_roll()
    rolls = form.volley_dice()
    tables = Choice(
        "THAC0 tables",
        "osric",
        BOOK_NAMES,
        when=When("attacker", ("custom",), unless=True),
        fold=_RARE,
    )
    repeating_20s = Flag("Repeating 20s, as in the books", fold=_RARE)

    def swing(self) -> weapon.Swing:
        blow = attack(self.sheet(), Sheet(ac=self.ac), self.situation())
        return weapon.Swing(blow, self.roll, self.damage_roll, bool(self.damage))

    def stage(self) -> Stage:
        return form.attack_stage(self.count, self.rolls, self.swing())

    def rolled(self, roll: Roll) -> dict[str, str]:
        if self.count > 1:
            return form.roll_volley(self.count, self.rolls, roll)
        return self.swing().rolled(roll) | {"rolls": ""}

    def situation(self) -> Situation:
        using = Attack("", self.weapon_bonus, self.damage, self.missile)
        return Situation(
            using, self.modifier, self.tables, self.repeating_20s, self.lit(ADDED.rows)
        )

    def sheet(self) -> Sheet:
        if self.attacker == "custom":
            return Sheet(thac0=self.thac0, strength=self.strength)
        if self.attacker == "monster":
            return Sheet(hd=self.hd.text, strength=self.strength)
        if self.level < int(THAC0[self.tables][CLASSES[self.attacker]].rows[0].key):
            raise ToHit.level.error(f"only fighters have a level 0. Use 1 to {LEVELS[1]}")
        return Sheet(character_class=self.attacker, level=self.level, strength=self.strength)


@calculator("To hit (THAC0)", PAGE, ToHit)
def to_hit(given: ToHit) -> Result:
    attacker, situation, repeating = given.sheet(), given.situation(), given.repeating_20s

    def needs_against(ac: int, repeating: bool = repeating) -> int:
        return attack(attacker, Sheet(ac=ac), situation._replace(repeating_20s=repeating)).needs

    swing = given.swing()
    blow = swing.blow
    thac0, needs, damage = thac0_of(attacker, given.tables)[1], blow.needs, blow.plus
    bonus = thac0 - needs_against(0, repeating=False)
    chance = at_least(needs, D20)
    roll, volley = given.roll, form.volley(ToHit.rolls, given.rolls, given.count)
    hit = None if roll is None else roll >= needs
    hits = sum(each >= needs for each in volley) if volley else None
    done = swing.damage_done(ToHit.damage_roll)
    best_ac = roll and best_armour_class(thac0, roll + bonus, repeating)
    values = {
        "thac0": thac0,
        "needs": needs,
        "chance": chance,
        "mean_hits": chance * given.count,
        "hit": hit,
        "best_ac": best_ac,
        "hits": hits,
        "damage_bonus": damage,
        "damage_done": done,
    }

    against = f"THAC0 {{thac0}} against armour class {number(given.ac)}"
    if given.count != 1 and (volley or roll is None):
        headline, detail = form.volley_words(needs, given.count, volley)
    elif given.find_ac and best_ac is not None:
        headline, detail = swing.best_ac_words(best_ac, given.ac, ARMOUR_CLASSES[0], done)
    else:
        headline, detail = form.attack_words(needs, roll, against)
        headline += swing.damage_words(done)
    is_detail = given.count == 1 and roll is None and 1 < needs <= D20
    facts = [against] * (not is_detail) + form.lone_die_facts(needs, roll, volley)
    if roll is not None and not given.find_ac:
        facts.append("That roll hits armour class {best_ac} or worse")
    if damage:
        facts.append("Strength gives {damage_bonus:+} to damage")
    notes = []
    other = needs_against(given.ac, not repeating)
    if other != needs:
        switch = "Without" if repeating else "With"
        unclamped = f" (it needs {other})" if other > D20 else ""
        notes = [f"{switch} the books' repeating 20s, this attack {needs_words(other)}{unclamped}."]
    then = "Roll the d20. No roll hits or misses automatically."
    links = [Link("The round", "adnd/")]
    if hits if volley else hit:
        links = [Link("Check morale", "adnd.morale")]
        then = "Call out the damage." if done else "Roll the weapon's damage."
        then += " A caster who is hit before the spell ends loses it."
    elif hit is False or hits == 0:
        then = "No damage. Go on to the next attacker."
    charts: tuple[Bars | Strip, ...] = (
        *form.volley_strips(needs, volley),
        chance_bars(chance, "Hit", "Miss", None if volley else hit),
        form.needs_strip(needs_against, ARMOUR_CLASSES, given.ac, given.find_ac),
    )
    return Result(values, headline, detail, blow.working, then, links, charts, facts, notes)
