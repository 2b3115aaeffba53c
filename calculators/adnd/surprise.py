"""AD&D surprise, counted in free segments."""

from calculators.core.answers import Link, Result
from calculators.core.catalog import calculator
from calculators.core.fields import ABILITY_SCORES, Number
from calculators.core.inputs import Inputs
from calculators.core.odds import odds_bars, odds_headline, opposed_odds
from calculators.core.sources import PHB
from calculators.core.surprise import (
    SURPRISE_DIE,
    die_shown,
    surprise_die,
    surprise_range,
    surprise_words,
)
from calculators.core.tables import bands
from calculators.core.words import counted, percent, signed
from calculators.core.working import Working

PAGE = "adnd/surprise/"
RULE = PAGE + "#the-check"

SURPRISED_ON = 2
MOST_SEGMENTS = 3
DEXTERITY = bands(
    "Dexterity and surprise",
    PAGE,
    PHB,
    ("Dexterity", "Segments saved"),
    {3: -3, 4: -2, 5: -1, 6: 0, 16: 1, 17: 2, 18: 3},
    signed,
    top=ABILITY_SCORES[1],
)


def segments_lost(roll: int, surprised_on: int, adjustment: int = 0) -> int:
    """Dexterity shortens or lengthens surprise, but never causes it."""
    return max(roll - adjustment, 0) if roll <= surprised_on else 0


class Surprise(Inputs):
    party_range = surprise_range("Party", SURPRISED_ON)
    foe_range = surprise_range("Foes", SURPRISED_ON)
    dexterity = Number("Dexterity", None, ABILITY_SCORES, hint="To answer for one of the party")
    party_roll = surprise_die("Party", "party_range")
    foe_roll = surprise_die("Foes", "foe_range")

    def party_loses(self, roll: int) -> int:
        adjustment = DEXTERITY.at(self.dexterity).value if self.dexterity else 0
        return segments_lost(roll, self.party_range, adjustment)

    def free_segments(self, party_roll: int, foe_roll: int) -> int:
        lead = segments_lost(foe_roll, self.foe_range) - self.party_loses(party_roll)
        return max(-MOST_SEGMENTS, min(lead, MOST_SEGMENTS))


def free_words(segments: int) -> str:
    if not segments:
        return "No free segments"
    return f"{'Party' if segments > 0 else 'Foes'}: {counted(abs(segments), 'free segment')}"


@calculator("Surprise", PAGE, Surprise)
def surprise(given: Surprise) -> Result:
    work = Working(PAGE)
    work.say(surprise_words("Party", given.party_roll, given.party_range), RULE)
    work.say(surprise_words("Foes", given.foe_roll, given.foe_range), RULE)
    if given.dexterity:
        row = DEXTERITY.at(given.dexterity)
        change = f"{counted(abs(row.value), 'segment')} {'shorter' if row.value > 0 else 'longer'}"
        effect = f"any surprise is {change}" if row.value else "no adjustment"
        work.say(f"Dexterity {given.dexterity}: {effect}", row)
    party = die_shown(given.party_roll, given.party_range)
    foe = die_shown(given.foe_roll, given.foe_range)
    odds = opposed_odds(given.free_segments, SURPRISE_DIE)
    names = {each: free_words(each) for each in range(max(odds), min(odds) - 1, -1)}
    segments, headline, detail = None, odds_headline(odds, names), "The likeliest result"
    facts = []
    if party and foe:
        segments = given.free_segments(party, foe)
        work.start("Segments the foes lose", segments_lost(foe, given.foe_range), "#free-segments")
        work.add("Segments the party lose", -given.party_loses(party), "#free-segments")
        work.add(f"No more than {MOST_SEGMENTS}", segments - work.sum, "#free-segments")
        work.total("Free segments for the party", "#free-segments")
        headline, detail = names[segments], f"The chance was {percent(odds[segments])}"
        facts = ["The party's lead in segments: {segments}"]
    then = (
        "A side with free segments may, in each, shoot once or melee, unanswered. Then initiative."
    )
    return Result(
        {"odds": odds, "segments": segments},
        headline,
        detail,
        work,
        "Declare actions, then roll initiative." if segments == 0 else then,
        [Link("Roll initiative", "adnd.initiative", {"free_segments": segments or None})],
        [odds_bars(odds, names, segments)],
        facts,
        ["This is for the one character with that Dexterity."] if given.dexterity else [],
    )
