"""An OD&D attack with all its options."""

from fractions import Fraction

from calculators.core import attack
from calculators.core.answers import Bar, Bars, Link, Result
from calculators.core.attack import D20
from calculators.core.catalog import calculator
from calculators.core.fields import Die, Flag, Number
from calculators.core.inputs import Roll
from calculators.core.odds import at_least, chance_bars, odds_of
from calculators.core.sources import DMG, HOUSE_RULES
from calculators.core.tables import keyed, modifiers
from calculators.core.words import counted, decimal, signed
from calculators.core.working import Working
from calculators.odnd import parry as parrying
from calculators.odnd.combat_bonus import (
    ARMOUR_CLASSES,
    DAMAGE_DIE,
    PAGE,
    ROLL_RULE,
    SHIELD,
    Attacker,
    start_attack,
    take_bonus,
)
from calculators.odnd.surprise import SURPRISE_BONUS

SITUATIONS = modifiers(
    "Attack bonuses",
    PAGE,
    HOUSE_RULES,
    ("Situation", "To hit"),
    [
        ("surprise", "Target surprised", SURPRISE_BONUS),
        ("rear", "From behind", 2),
        ("prone", "Target prone", 4),
        ("charge", "Charging", 2),
        ("counter", "Counter after a parry", parrying.COUNTER_BONUS),
    ],
)
MULTIPLE_ATTACK_BONUS = 0
SHORTER_WEAPON_ATTACKS = 2
CALLED_PENALTY = 5
CALLED_PENALTY_NO_HELMET = 3
MOST_CALLED = 3
HARDEST_CALLED = 19
SET_WEAPON_DICE = 1
NATURAL_20_DICE = 1
CRUSHING_BLOW = keyed(
    "Save against crushing blow",
    PAGE,
    DMG,
    ("Weapon made of", "Saves on d20"),
    [
        ("hard-metal", "Hard metal", 6),
        ("thick-wood", "Thick wood", 10),
        ("thin-wood", "Thin wood", 13),
        ("soft-metal", "Soft metal", 14),
        ("bone", "Bone", 16),
        ("stone", "Stone", 17),
    ],
    lambda save: f"{save}+",
)
_RARE = "Called shots and more"


def _situation(key: str, fold: str = "") -> Flag:
    row = SITUATIONS.row(key)
    return Flag(f"{row.label} {signed(row.value)}", fold=fold)


class Attack(Attacker):
    ac = attack.armour_class(9)
    modifier = attack.attack_modifier()
    count = attack.attackers()
    roll = Die("d20", D20)
    rolls = attack.volley_dice()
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

    def rolled(self, roll: Roll) -> dict[str, str]:
        return attack.roll_attacks(self.count, roll)

    def called_penalty(self, called: int) -> int:
        return called * (CALLED_PENALTY_NO_HELMET if self.no_helmet else CALLED_PENALTY)

    def may_call(self, plain: int, called: int) -> bool:
        """`plain` is the roll needed with no called shot and no parry."""
        return not called or plain + self.called_penalty(called) <= HARDEST_CALLED

    def needs(self, plain: int, called: int) -> int:
        needs = plain + self.called_penalty(called)
        return parrying.roll_needed_against_parry(needs) if self.parry else needs

    def risks_weapon(self, roll: int, needs: int) -> bool:
        return roll == D20 and roll >= needs and not self.missile

    def damage_dice(self, roll: int, needs: int, called: int) -> int:
        if roll < needs:
            return 0
        extra = self.set_weapon * SET_WEAPON_DICE + self.risks_weapon(roll, needs) * NATURAL_20_DICE
        return 1 + called + extra

    def mean_damage(self, plain: int, called: int) -> Fraction:
        needs = self.needs(plain, called)
        odds = odds_of(lambda roll: self.damage_dice(roll, needs, called), D20)
        return Fraction(DAMAGE_DIE + 1, 2) * sum(dice * chance for dice, chance in odds.items())


def _plain_roll(given: Attack, work: Working) -> int:
    bonus = given.combat_bonus()
    if given.multiple:
        bonus = ("Combat bonus", MULTIPLE_ATTACK_BONUS, "#multiple-attacks")
    start_attack(work, given.ac, bonus, given.modifier)
    if given.multiple:
        work.say(f"Multiple attacks: the combat bonus is {bonus[1]}", bonus[2])
    for row in SITUATIONS.rows:
        if getattr(given, row.key):
            take_bonus(work, row.label, row.value, row)
    if given.rear and given.shield:
        take_bonus(work, "No shield from behind", SHIELD, "#from-behind")
    return work.sum


def _what_next(given: Attack, dice: int | None, break_check: bool) -> str:
    if dice == 0:
        return "No damage. Go on to the next attacker in Dexterity order."
    if dice is None:
        usual = given.damage_dice(1, 1, given.called)
        return f"A hit does {usual}d{DAMAGE_DIE} damage." + (
            "" if given.missile else f" A natural {D20} adds {NATURAL_20_DICE}d{DAMAGE_DIE}."
        )
    then = f"Roll {dice}d{DAMAGE_DIE} for damage."
    if break_check:
        saves = ", ".join(f"{row.label.lower()} {row.value}+" for row in CRUSHING_BLOW.rows)
        then += f" After a natural {D20} the weapon breaks unless it saves on d20: {saves}."
    return then


def _into_melee(given: Attack) -> Link:
    attacker = {"bonus": MULTIPLE_ATTACK_BONUS} if given.multiple else given.carried()
    bonus = given.modifier + sum(row.value for row in SITUATIONS.rows if getattr(given, row.key))
    carried = {**attacker, "modifier": Attack.modifier.nearest(bonus)}
    return Link("If the target is in a melee", "odnd.into-melee", carried)


def _called_bars(given: Attack, means: dict[int, Fraction], best: int) -> Bars:
    bars = [
        Bar(
            f"{called} called ({signed(-given.called_penalty(called))})" if called else "Plain",
            means.get(called, Fraction(0)) / (means[best] or 1),
            decimal(means[called]) if called in means else "barred",
            called == best,
        )
        for called in range(MOST_CALLED + 1)
    ]
    return Bars("Average damage by called shot", bars)


@calculator("To hit", PAGE, Attack)
def to_hit(given: Attack) -> Result:
    work = Working(PAGE)
    plain = _plain_roll(given, work)
    legal = [called for called in range(MOST_CALLED + 1) if given.may_call(plain, called)]
    if given.called not in legal:
        raise Attack.called.error(
            f"that would need {plain + given.called_penalty(given.called)}, and a called shot "
            f"may need {HARDEST_CALLED} at most. Use {f'0 to {legal[-1]}' if legal[-1] else 0}"
        )
    penalty = given.called_penalty(given.called)
    take_bonus(work, counted(given.called, "called shot"), -penalty, "#called-shots")
    before_parry = work.sum
    work.add("Target parries", given.needs(plain, given.called) - before_parry, parrying.RULE)
    needs = work.total("Needed on d20", ROLL_RULE)

    chance = at_least(needs, D20)
    means = {called: given.mean_damage(plain, called) for called in legal}
    best = max(legal, key=lambda called: means[called])
    roll, volley = given.roll, given.rolls[: given.count]
    rolls = volley or ([] if roll is None else [roll])
    dice = sum(given.damage_dice(each, needs, given.called) for each in rolls) if rolls else None
    values = {
        "needs": needs,
        "chance": chance,
        "mean_damage": means[given.called],
        "mean_hits": chance * given.count,
        "best_called": best,
        "hit": None if roll is None else roll >= needs,
        "damage_dice": None if roll is None else given.damage_dice(roll, needs, given.called),
        "break_check": None if roll is None else given.risks_weapon(roll, needs),
        "hits": sum(each >= needs for each in volley) if volley else None,
    }

    damage = "{mean_damage} damage an attack, on average"
    facts = ["Called shots that do the most damage on average: {best_called}"]
    if given.count != 1 and (volley or roll is None):
        headline, detail = attack.volley_words(needs, given.count, volley)
    else:
        headline, detail = attack.attack_words(needs, roll, damage)
        if dice:
            headline += f" · {{damage_dice}}d{DAMAGE_DIE}"
    if detail != damage:
        facts.insert(0, damage)
    breaks = any(given.risks_weapon(each, needs) for each in rolls)
    links = [Link("The weapon's save", CRUSHING_BLOW.rule)] if breaks else []
    if given.missile:
        links.append(_into_melee(given))
    else:
        links.append(parrying.link(before_parry, roll, given.parry))

    def needs_against(ac: int) -> int:
        shifted = plain + given.ac - ac
        barred = not given.may_call(shifted, given.called)
        return D20 + 1 if barred else given.needs(shifted, given.called)

    charts = (
        chance_bars(chance, "Hit", "Miss", None if volley or roll is None else roll >= needs),
        attack.needs_strip(needs_against, ARMOUR_CLASSES, given.ac),
        _called_bars(given, means, best),
    )
    notes = ["Other bonus takes magic, range, weapon against armour and a thief's own bonus."]
    if given.rear and not given.shield:
        notes.insert(0, f"If the target has a shield, say so under “{_RARE}”: it is lost.")
    then = _what_next(given, dice, breaks)
    return Result(values, headline, detail, work, then, links, charts, facts, notes)
