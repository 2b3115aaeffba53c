"""The AD&D round with one initiative die a side, all on one screen."""

from calculators.adnd.initiative import NAMES, who_is_first
from calculators.adnd.segments import ORDINALS
from calculators.adnd.sequence import GROUP, GROUP_DIE
from calculators.core.answers import Link
from calculators.core.inputs import Roll
from calculators.play import initiative, spells
from calculators.play.state import Combatant, Fight, other, standing
from calculators.play.steps import Control, Cue, Menu, Procedure, Step, about, names, next_round


def _step(fight: Fight) -> Step:
    everyone, dice, first = standing(fight), initiative.rolled(fight), initiative.winner(fight)
    cues = {
        each["id"]: Cue(spells.spell_state(each, not dice), spells.spell_controls(each))
        for each in everyone
    }
    if not dice:
        text = "Say what each will do, and tap Cast for spells. Then the higher die goes first."
        keypads = initiative.keypads(fight, GROUP_DIE)
        return Step("Declare", text, GROUP.rule, "roll initiative", (), keypads, cues)
    turns = [("At once", names(everyone))]
    if first:
        turns = [
            ("First", names(standing(fight, first))),
            ("Then", names(standing(fight, other(first)))),
        ]
    lines = [
        initiative.dice_line(fight),
        *turns,
        ("Spells land", names(filter(spells.is_casting, everyone))),
        (
            "Extra attacks",
            names(each for each in everyone if each["attacks"] > 1 and not each["casting"]),
        ),
    ]
    text = "In its turn a side moves, attacks and begins its spells."
    links = [Link("To hit", "adnd.to-hit")]
    return Step(
        NAMES[who_is_first(*dice)],
        text,
        GROUP.rule,
        next_round(fight),
        lines,
        (),
        cues,
        links=links,
    )


def _advance(fight: Fight, roll: Roll) -> bool:
    if initiative.rolled(fight):
        return False
    initiative.roll_missing(fight, GROUP_DIE, roll)
    return True


def attacks_menu(each: Combatant) -> list[Control]:
    options = {str(count): str(count) for count in range(1, len(ORDINALS) + 1)}
    return [Menu("Attacks", options, str(each["attacks"]), about(each, "attacks"))]


ADND_GROUP = Procedure(
    "AD&D group initiative",
    "adnd.surprise",
    range(1, 2),
    _step,
    _advance,
    attacks_menu,
    hurt=spells.interrupt,
)
