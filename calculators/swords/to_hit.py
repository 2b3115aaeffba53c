"""The form for a Swords & Spells attack."""

from calculators.core import attack as form
from calculators.core.answers import Link, Result
from calculators.core.blows import D20
from calculators.core.catalog import calculator
from calculators.core.fields import Choice, Die, Flag
from calculators.core.odds import at_least, chance_bars
from calculators.core.sheets import Sheet
from calculators.odnd.combat_bonus import ARMOUR_CLASSES, Attacker
from calculators.swords.attack import PAGE, POSITION_LABELS, POSITIONS, Situation, attack


class ToHit(Attacker):
    ac = form.armour_class(9)
    modifier = form.attack_modifier()
    position = Choice("Position", "front", POSITION_LABELS)
    roll = Die("d20", D20)
    shield = Flag("Armour class includes a shield")


@calculator("To hit", PAGE, ToHit)
def to_hit(given: ToHit) -> Result:
    situation = Situation(modifier=given.modifier, position=given.position)
    blow = attack(given.sheet(), Sheet(ac=given.ac, shield=given.shield), situation)
    needs, position = blow.needs, POSITIONS.row(given.position)
    chance = at_least(needs, D20)
    hit = None if given.roll is None else given.roll >= needs
    after = "When all who are engaged have fought, a new round begins."
    if given.position == "retreating":
        after = "That was the free attack; the round goes on."
    then = {
        None: "Melee is fought in the last phase; a retreat gives a free attack at once.",
        True: f"Roll damage. {after}",
        False: f"No damage. {after}",
    }[hit]
    return Result(
        {"needs": needs, "chance": chance, "hit": hit},
        *form.attack_words(needs, given.roll, f"Position: {position.label.lower()}"),
        blow.working,
        then,
        [Link("The round's phases", "swords/")],
        [
            chance_bars(chance, "Hit", "Miss", hit),
            form.needs_strip(lambda ac: needs + given.ac - ac, ARMOUR_CLASSES, given.ac),
        ],
    )
