"""Group initiative: one die a side, and high goes first."""

from calculators.adnd import surprise
from calculators.adnd.sequence import GROUP, GROUP_DIE
from calculators.core.answers import Link, Result
from calculators.core.catalog import calculator
from calculators.core.fields import Die
from calculators.core.odds import odds_bars, opposed_odds
from calculators.core.words import percent
from calculators.core.working import Working

PAGE = "adnd/initiative/"

NAMES = {"party": "Party first", "both": "Both at once", "foe": "Foes first"}
_THEN = {
    "party": "The party act, then the foes. Spells land next, and extra attacks last.",
    "foe": "The foes act, then the party. Spells land next, and extra attacks last.",
    "both": "The two sides act together. Spells land next, and extra attacks last.",
    None: "Declare spells and actions before the dice are rolled.",
}


def who_is_first(party_roll: int, foe_roll: int) -> str:
    return "party" if party_roll > foe_roll else "foe" if party_roll < foe_roll else "both"


class Initiative(surprise.AfterSurprise):
    of_roll = ("free_segments", "own_segments")

    party_roll = Die(f"Party d{GROUP_DIE}", GROUP_DIE)
    foe_roll = Die(f"Foes d{GROUP_DIE}", GROUP_DIE)


@calculator("Group initiative", PAGE, Initiative)
def initiative(given: Initiative) -> Result:
    work = Working(PAGE)
    odds = opposed_odds(who_is_first, GROUP_DIE)
    first, headline = None, f"Each side {percent(odds['party'])}"
    detail = f"to go first · tie {percent(odds['both'])}"
    work.say(f"Each side rolls d{GROUP_DIE}; the higher is first, and a tie is shared", GROUP.rule)
    if given.party_roll and given.foe_roll:
        first = who_is_first(given.party_roll, given.foe_roll)
        headline, detail = NAMES[first], f"Party {given.party_roll}, foes {given.foe_roll}"
        work.say(f"{detail}: {headline.lower()}", GROUP.rule)
    then = given.first_words() + _THEN[first]
    return Result(
        {"first": first, "odds": odds},
        headline,
        detail,
        work,
        then,
        [Link("Roll to hit", "adnd.to-hit")],
        [odds_bars(odds, NAMES, first)],
    )
