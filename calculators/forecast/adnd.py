"""An AD&D forecast: group initiative, rolled for each round."""

from collections.abc import Iterator

from calculators.adnd.initiative import who_is_first
from calculators.adnd.sequence import GROUP_DIE
from calculators.core.answers import Result
from calculators.core.catalog import calculator
from calculators.core.inputs import Roll
from calculators.forecast.answer import TITLE, result
from calculators.forecast.fight import Rules, Steps
from calculators.forecast.fighters import Armies, Fighter
from calculators.forecast.inputs import Forecast
from calculators.forecast.run import of_pasted


def _by_sides(armies: Armies, roll: Roll) -> Iterator[Steps]:
    """The winners, the losers, and then everyone's extra attacks. A second arrow is not melee."""
    turns: dict[int, dict[str, list[Fighter]]] = {}
    for band in armies.bands:
        sheet = band.row.sheet
        for made in range(1 if sheet.shoots else sheet.attacks_a_round):
            turns.setdefault(made, {"party": [], "foe": []})[band.row.side] += band.present
    orders: dict[str, list[list[Fighter]]] = {"party": [], "foe": [], "both": []}
    for turn in turns.values():
        orders["party"] += turn["party"], turn["foe"]
        orders["foe"] += turn["foe"], turn["party"]
        orders["both"].append(turn["party"] + turn["foe"])
    while True:
        yield orders[who_is_first(roll(GROUP_DIE), roll(GROUP_DIE))]


ADND = Rules("adnd/forecast/", "adnd-group", _by_sides)


@calculator(TITLE, ADND.page, Forecast, ("adnd.to-hit", "adnd.initiative.die", "adnd.morale"))
def forecast(given: Forecast) -> Result:
    return result(of_pasted(ADND, given).finished())
