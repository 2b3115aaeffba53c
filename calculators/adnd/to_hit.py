"""The form for an AD&D attack."""

from calculators.adnd.attack import Situation, attack, best_armour_class
from calculators.adnd.thac0 import ARMOUR_CLASSES, BOOK_NAMES, PAGE, THAC0, thac0_of
from calculators.core import attack as form
from calculators.core import weapon
from calculators.core.answers import Link, Result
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
from calculators.core.inputs import Inputs, Roll
from calculators.core.odds import at_least, chance_bars
from calculators.core.sheets import CLASSES, Attack, Sheet
from calculators.core.words import number

_RARE = "Which book"


class ToHit(Inputs):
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
    strength = StrengthField()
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

    def rolled(self, roll: Roll) -> dict[str, str]:
        if self.damage and self.count <= 1:
            blow = attack(self.sheet(), Sheet(ac=self.ac), self.situation())
            return weapon.Swing(blow, self.roll, self.damage_roll).rolled(roll)
        return form.roll_attacks(self.count, roll) | ({"damage_roll": ""} if self.damage else {})

    def situation(self) -> Situation:
        using = Attack("", self.weapon_bonus, self.damage, self.missile)
        return Situation(using, self.modifier, self.tables, self.repeating_20s)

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

    blow = attack(attacker, Sheet(ac=given.ac), situation)
    thac0, needs, damage = thac0_of(attacker, given.tables)[1], blow.needs, blow.plus
    bonus = thac0 - needs_against(0, repeating=False)
    chance = at_least(needs, D20)
    roll, volley = given.roll, given.rolls[: given.count]
    hit = None if roll is None else roll >= needs
    hits = sum(each >= needs for each in volley) if volley else None
    swing = weapon.Swing(blow, roll, given.damage_roll)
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
    facts = [] if detail == against else [against]
    if roll is not None and not given.find_ac:
        facts.append("That roll hits armour class {best_ac} or worse")
    if damage:
        facts.append("Strength gives {damage_bonus:+} to damage")
    notes = []
    other = needs_against(given.ac, not repeating)
    if other != needs:
        switch = "Without" if repeating else "With"
        notes.append(f"{switch} the books' repeating 20s, this attack {needs_words(other)}.")
        if other > D20:
            notes[0] = f"{notes[0][:-1]} (it needs {other})."
    then = "Roll the d20. No roll hits or misses automatically."
    if hits if volley else hit:
        then = "Call out the damage." if done else "Roll the weapon's damage."
        then += " A caster who is hit before the spell ends loses it."
    elif hit is False or hits == 0:
        then = "No damage. Go on to the next attacker."
    charts = (
        chance_bars(chance, "Hit", "Miss", None if volley else hit),
        form.needs_strip(needs_against, ARMOUR_CLASSES, given.ac),
    )
    links = [Link("Check morale", "adnd.morale")]
    return Result(values, headline, detail, blow.working, then, links, charts, facts, notes)
