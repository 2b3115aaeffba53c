"""An OD&D forecast: the highest Dexterity strikes first."""

from collections.abc import Iterator
from itertools import repeat

from calculators.core.answers import Result
from calculators.core.catalog import calculator
from calculators.core.inputs import Roll
from calculators.forecast.answer import TITLE, result
from calculators.forecast.fight import Rules, Steps
from calculators.forecast.fighters import Armies, Fighter
from calculators.forecast.inputs import Forecast
from calculators.forecast.run import of_pasted
from calculators.odnd.sequence import roll_dexterity

_TRIGGERS = ("adnd.morale.first-check-at", "adnd.morale.second-check-at")


def _by_dexterity(armies: Armies, roll: Roll) -> Iterator[Steps]:
    """As in the tracker, a group shares one roll."""
    steps: dict[int, list[Fighter]] = {}
    for band in armies.bands:
        steps.setdefault(band.row.sheet.dexterity or roll_dexterity(roll), []).extend(band.present)
    return repeat([steps[score] for score in sorted(steps, reverse=True)])


ODND = Rules("odnd/forecast/", "odnd", _by_dexterity)


@calculator(TITLE, ODND.page, Forecast, ("odnd.to-hit", "odnd.morale", *_TRIGGERS))
def forecast(given: Forecast) -> Result:
    return result(of_pasted(ODND, given).finished())
