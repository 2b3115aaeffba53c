"""The form for a Swords & Spells attack."""

from calculators.core import attack as form
from calculators.core import weapon
from calculators.core.answers import Link, Result
from calculators.core.blows import D20
from calculators.core.catalog import calculator
from calculators.core.fields import Choice, Die, Flag
from calculators.core.inputs import Roll, Stage
from calculators.core.odds import at_least, chance_bars
from calculators.core.sheets import Attack, Sheet
from calculators.odnd.combat_bonus import ARMOUR_CLASSES, KEYS, Attacker
from calculators.swords.attack import ADDED, PAGE, POSITION_LABELS, POSITIONS, Situation, attack


class ToHit(Attacker):
    of_roll = ("damage_roll",)
    house_rows = ADDED.rows

    ac = form.armour_class(9)
    modifier = form.attack_modifier()
    position = Choice("Position", "front", POSITION_LABELS)
    weapon_bonus = weapon.bonus()
    damage = weapon.DamageField()
    find_ac = weapon.find_ac()
    roll = Die("d20", D20)
    damage_roll = weapon.damage_roll()
    shield = Flag("Armour class includes a shield")

    def swing(self) -> weapon.Swing:
        situation = Situation(
            Attack("", self.weapon_bonus, self.damage),
            self.modifier,
            self.position,
            bonuses=self.lit(ADDED.rows),
        )
        blow = attack(self.sheet(), Sheet(ac=self.ac, shield=self.shield), situation)
        return weapon.Swing(blow, self.roll, self.damage_roll, bool(self.damage))

    def stage(self) -> Stage:
        return self.swing().stage()

    def rolled(self, roll: Roll) -> dict[str, str]:
        return self.swing().rolled(roll)


@calculator("To hit and melee", PAGE, ToHit, (*KEYS, "odnd.to-hit.shield"))
def to_hit(given: ToHit) -> Result:
    swing = given.swing()
    blow, done = swing.blow, swing.damage_done(ToHit.damage_roll)
    needs, position = blow.needs, POSITIONS.row(given.position)
    best_ac = given.roll and given.ac + needs - given.roll
    chance = at_least(needs, D20)
    hit = None if given.roll is None else given.roll >= needs
    after = "When all who are engaged have fought, a new round begins."
    if given.position == "retreating":
        after = "That was the free attack; the round goes on."
    then = {
        None: "Melee is fought in the last phase; a retreat gives a free attack at once.",
        True: f"{'Call out the' if done else 'Roll'} damage. {after}",
        False: f"No damage. {after}",
    }[hit]
    headline, detail = form.attack_words(needs, given.roll, f"Position: {position.label.lower()}")
    if given.find_ac and best_ac is not None:
        headline, detail = swing.best_ac_words(best_ac, given.ac, ARMOUR_CLASSES[0], done)
    elif given.damage:
        headline += swing.damage_words(done)
    return Result(
        {"needs": needs, "chance": chance, "hit": hit, "best_ac": best_ac, "damage_done": done},
        headline,
        detail,
        blow.working,
        then,
        [Link("The round's phases", "swords/")],
        [
            chance_bars(chance, "Hit", "Miss", hit),
            form.needs_strip(
                lambda ac: needs + given.ac - ac, ARMOUR_CLASSES, given.ac, given.find_ac
            ),
        ],
    )
