"""icepool's dice without its pools and decks, which are most of its time to import.

A calculator that needs more of icepool can have all of it: delete this file.
"""

# isort: off
from icepool.typing import RerollType

Reroll = RerollType.Reroll

# icepool's own modules look these names up on the package, and must load in this order.
from icepool.function import commonize_denominator, d, from_cumulative  # noqa: E402, F401
from icepool.population.base import Population  # noqa: E402, F401
from icepool.population.die import Die, implicit_convert_to_die  # noqa: E402, F401
from icepool.expand import cartesian_product, tupleize, vectorize  # noqa: E402, F401
from icepool.collection.vector import Vector  # noqa: E402, F401
from icepool.population.again import AgainExpression  # noqa: E402, F401
from icepool.population.die_with_truth import DieWithTruth  # noqa: E402, F401
