"""The form for an OD&D attack."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from calculators.core import attack as form
from calculators.core import weapon
from calculators.core.answers import Bar, Bars, Link, Result, Strip
from calculators.core.blows import D20, Blow
from calculators.core.catalog import calculator
from calculators.core.fields import Die, Flag, Number
from calculators.core.inputs import Roll, Stage
from calculators.core.odds import at_least, chance_bars
from calculators.core.sheets import Attack, Sheet
from calculators.core.words import decimal, signed
from calculators.odnd import parry as parrying
from calculators.odnd.attack import (
    ADDED,
    CRUSHING_BLOW,
    HARDEST_CALLED,
    MOST_CALLED,
    MULTIPLE_ATTACK_BONUS,
    SITUATIONS,
    Situation,
    attack,
    called_penalty,
    most_called,
)
from calculators.odnd.combat_bonus import (
    ARMOUR_CLASSES,
    DAMAGE_DIE,
    PAGE,
    Attacker,
)

_RARE = "Called shots and more"
_BONUSES = SITUATIONS.rows + ADDED.rows


def _situation(key: str, fold: str = "") -> Flag:
    row = SITUATIONS.row(key)
    return Flag(f"{row.label} {signed(row.value)}", fold=fold)


class ToHit(Attacker):
    of_roll = ("rolls", "damage_roll", "surprise", "charge", "set_weapon", "counter")
    house_rows = ADDED.rows

    ac = form.armour_class(9)
    modifier = form.attack_modifier()
    count = form.attackers()
    weapon_bonus = weapon.bonus()
    damage = weapon.DamageField()
    find_ac = weapon.find_ac()
    roll = Die("d20", D20)
    damage_roll = weapon.damage_roll()
    rolls = form.volley_dice()
    surprise = _situation("surprise")
    charge = _situation("charge")
    rear = _situation("rear")
    prone = _situation("prone")
    missile = Flag("Missile")
    parry = Flag(f"Target parries {signed(-parrying.PENALTY)}")
    called = Number("Called shots", 0, (0, MOST_CALLED), fold=_RARE)
    no_helmet = Flag("Human with no helmet", fold=_RARE)
    shield = Flag("Armour class includes a shield", fold=_RARE)
    multiple = Flag("Multiple attacks", fold=_RARE)
    set_weapon = Flag("Set against a charge", fold=_RARE)
    counter = _situation("counter", _RARE)

    def swing(self) -> weapon.Swing:
        blow = attack(self.sheet(), self.target(), self.situation())
        return weapon.Swing(blow, self.roll, self.damage_roll, bool(self.damage))

    def stage(self) -> Stage:
        return form.attack_stage(self.count, self.rolls, self.swing())

    def rolled(self, roll: Roll) -> dict[str, str]:
        if self.count > 1:
            return form.roll_volley(self.count, self.rolls, roll)
        return self.swing().rolled(roll) | {"rolls": ""}

    def target(self) -> Sheet:
        return Sheet(ac=self.ac, shield=self.shield, no_helmet=self.no_helmet)

    def situation(self) -> Situation:
        return Situation(
            Attack("", self.weapon_bonus, self.damage, self.missile),
            self.modifier,
            self.lit(_BONUSES),
            self.multiple,
            self.set_weapon,
            self.parry,
            self.called,
        )


def _dice(blow: Blow, roll: int) -> int:
    return sum(dice.number for dice in blow.damage_dice(roll))


def _mean_damage(blow: Blow) -> Fraction:
    rolls = Counter(blow.damage_dice(roll) for roll in range(1, D20 + 1) if blow.hits(roll))
    return (
        sum((weapon.mean_damage(dice) * count for dice, count in rolls.items()), Fraction()) / D20
    )


def _best_ac(given: ToHit, blow: Blow, roll: int) -> int:
    """From the hardest roll, before any parry, that this die would still make."""
    hardest = roll
    while given.parry and parrying.roll_needed_against_parry(hardest) > roll:
        hardest -= 1
    hardest = min(hardest, HARDEST_CALLED) if given.called else hardest
    return given.ac + blow.needs - blow.parried - hardest


def _what_next(given: ToHit, blow: Blow, rolls: Sequence[int], break_check: bool) -> str:
    if not rolls:
        more = f" A natural {D20} adds {weapon.damage_words(blow.natural_20)}."
        return f"A hit does {weapon.damage_words(blow.dice)} damage." + more * bool(blow.natural_20)
    dice = tuple(each for roll in rolls for each in blow.damage_dice(roll))
    if not dice:
        return "No damage. Go on to the next attacker in Dexterity order."
    then = f"Roll {weapon.damage_words(dice)} for damage."
    if given.damage_roll and len(rolls) == 1:
        then = "Call out the damage."
    if break_check:
        saves = ", ".join(
            f"{row.label.lower()} {CRUSHING_BLOW.cells(row)[0]}" for row in CRUSHING_BLOW.rows
        )
        then += f" After a natural {D20} the weapon breaks unless it saves on d20: {saves}."
    return then


def _into_melee(given: ToHit) -> Link:
    attacker = {"bonus": MULTIPLE_ATTACK_BONUS} if given.multiple else given.carried()
    bonus = given.modifier + given.weapon_bonus
    bonus += sum(row.value for row in _BONUSES if getattr(given, row.key))
    carried = {**attacker, "modifier": ToHit.modifier.nearest(bonus)}
    return Link("If the target is in a melee", "odnd.into-melee", carried)


def _called_bars(given: ToHit, means: dict[int, Fraction], best: int) -> Bars:
    bars = [
        Bar(
            f"{called} called ({signed(-called_penalty(given.target(), called))})"
            if called
            else "Plain",
            means.get(called, Fraction(0)) / (means[best] or 1),
            decimal(means[called]) if called in means else "barred",
            called == best,
        )
        for called in range(MOST_CALLED + 1)
    ]
    return Bars("Average damage by called shot", bars)


@calculator("To hit", PAGE, ToHit, ("odnd.parry.penalty",))
def to_hit(given: ToHit) -> Result:
    attacker, target, situation = given.sheet(), given.target(), given.situation()
    swing, most = given.swing(), most_called(attacker, target, situation)
    blow = swing.blow
    needs, before_parry = blow.needs, blow.needs - blow.parried
    if given.called > most:
        raise ToHit.called.error(
            f"that would need {before_parry}, and a called shot "
            f"may need {HARDEST_CALLED} at most. Use {f'0 to {most}' if most else 0}"
        )

    chance = at_least(needs, D20)
    means = {
        called: _mean_damage(attack(attacker, target, situation._replace(called=called)))
        for called in range(most + 1)
    }
    best = max(means, key=lambda called: means[called])
    roll, volley = given.roll, form.volley(ToHit.rolls, given.rolls, given.count)
    rolls = volley or ([] if roll is None else [roll])
    done, best_ac = swing.damage_done(ToHit.damage_roll), roll and _best_ac(given, blow, roll)
    values = {
        "needs": needs,
        "chance": chance,
        "mean_damage": means[given.called],
        "mean_hits": chance * given.count,
        "best_called": best,
        "hit": None if roll is None else roll >= needs,
        "damage_dice": None if roll is None else _dice(blow, roll),
        "break_check": None if roll is None else blow.risks_weapon(roll),
        "hits": sum(each >= needs for each in volley) if volley else None,
        "best_ac": best_ac,
        "damage_done": done,
    }

    damage = "{mean_damage} damage an attack, on average"
    facts = ["Called shots that do the most damage on average: {best_called}"]
    if given.count != 1 or roll is not None or not 1 < needs <= D20:
        facts.insert(0, damage)  # Otherwise it is the line under the headline.
    facts += form.lone_die_facts(needs, roll, volley)
    if given.count != 1 and (volley or roll is None):
        headline, detail = form.volley_words(needs, given.count, volley)
    elif given.find_ac and best_ac is not None:
        headline, detail = swing.best_ac_words(best_ac, given.ac, ARMOUR_CLASSES[0], done)
    else:
        headline, detail = form.attack_words(needs, roll, damage)
        if given.damage:
            headline += swing.damage_words(done)
        elif swing.dice:
            headline += f" · {{damage_dice}}d{DAMAGE_DIE}"
    breaks = any(map(blow.risks_weapon, rolls))
    links = [Link("The weapon's save", CRUSHING_BLOW.rule)] if breaks else []
    if given.missile:
        links.append(_into_melee(given))
    else:
        links.append(parrying.link(before_parry, roll, given.parry, blow.dice))

    def needs_against(ac: int) -> int:
        there = attack(attacker, target._replace(ac=ac), situation)
        barred = given.called and there.needs - there.parried > HARDEST_CALLED
        return D20 + 1 if barred else there.needs

    charts: tuple[Bars | Strip, ...] = (
        *form.volley_strips(needs, volley),
        chance_bars(chance, "Hit", "Miss", None if volley or roll is None else roll >= needs),
        form.needs_strip(needs_against, ARMOUR_CLASSES, given.ac, given.find_ac),
        _called_bars(given, means, best),
    )
    notes = ["Other bonus takes range, weapon against armour and a thief's own bonus."]
    if given.rear and not given.shield:
        notes.insert(0, f"If the target has a shield, say so under “{_RARE}”: it is lost.")
    then = _what_next(given, blow, rolls, breaks)
    return Result(values, headline, detail, blow.working, then, links, charts, facts, notes)
