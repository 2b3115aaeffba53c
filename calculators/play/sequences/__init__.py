"""Private: the four sequences of play. The first is where a new table starts."""

from calculators.play.sequences.group import GROUP
from calculators.play.sequences.individual import INDIVIDUAL
from calculators.play.sequences.odnd import ODND
from calculators.play.sequences.swords import SWORDS

__all__: list[str] = []

SEQUENCES = {"odnd": ODND, "swords": SWORDS, "adnd-group": GROUP, "adnd-individual": INDIVIDUAL}
