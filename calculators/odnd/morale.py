"""OD&D morale: two dice, and high is bold."""

from calculators.core.answers import Link, Result
from calculators.core.catalog import calculator
from calculators.core.fields import MODIFIERS, Die, Number
from calculators.core.inputs import Inputs
from calculators.core.odds import odds_bars, odds_headline, odds_of, outcome_names
from calculators.core.sources import HOUSE_RULES
from calculators.core.tables import Outcome, bands
from calculators.core.words import number, percent, signed
from calculators.core.working import Working

PAGE = "odnd/morale/"

DICE, SIDES = 2, 6
ROLL = f"{DICE}d{SIDES}"
RESULTS = bands(
    "Morale results",
    PAGE,
    HOUSE_RULES,
    (ROLL, "Next round they"),
    {
        2: Outcome("surrender", "Surrender", "They give up, or at least listen to terms."),
        3: Outcome("flee", "Flee", "They spend a round getting away."),
        6: Outcome("hold", "Hold or stand off", "For a round they keep their ground or distance."),
        9: Outcome("press", "Press on", "For a round they look for an advantage."),
        12: Outcome(
            "redouble", "Redouble the attack", "For a round they come on harder than ever."
        ),
    },
    lambda outcome: outcome.name,
    open_below=True,
)


class Morale(Inputs):
    modifier = Number("Modifier", 0, MODIFIERS, hint="Plus is bolder. Include loyalty.")
    roll = Die(ROLL, SIDES, DICE)


@calculator("Morale", PAGE, Morale)
def morale(given: Morale) -> Result:
    work = Working(PAGE)
    odds = odds_of(lambda roll: RESULTS.at(roll + given.modifier).value.key, SIDES, DICE)
    names = outcome_names(RESULTS)
    if given.roll is None:
        work.say(f"Roll {ROLL}{signed(given.modifier) if given.modifier else ''}", "#the-check")
        outcome, headline, detail = None, odds_headline(odds, names), "The likeliest result"
        then = "The result decides what they do in the next round."
    else:
        work.start("Rolled", given.roll, "#the-check")
        work.add("Modifier", given.modifier, "#modifiers")
        total = work.total("Total", "#the-check")
        row = RESULTS.at(total)
        outcome, headline, then = row.value
        work.say(f"{row.label}: {headline.lower()}", row)
        detail = f"Total {number(total)} · the chance was {percent(odds[outcome])}"
    return Result(
        {"odds": odds, "outcome": outcome},
        headline,
        detail,
        work,
        then,
        [Link("The round's phases", "odnd/")],
        [odds_bars(odds, names, outcome)],
        notes=["The referee reads the result in the light of their situation."],
    )
