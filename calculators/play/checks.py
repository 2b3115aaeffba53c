"""A roll made through its calculator, and kept as it fell."""

from calculators.core.catalog import find
from calculators.play.model import Check, Checker, Typed, in_order


def made_check(calculator: Checker, inputs: Typed, roll: int) -> Check:
    result = find(calculator).run(inputs | {"roll": str(roll)})
    return Check(calculator, in_order(inputs), roll, result.text(result.headline))
