"""Private: what each sequence tells the referee, and lets them tap."""

from calculators.view.tools.guides.adnd import GROUP, INDIVIDUAL
from calculators.view.tools.guides.odnd import ODND
from calculators.view.tools.guides.swords import SWORDS

__all__: list[str] = []

GUIDES = {"odnd": ODND, "swords": SWORDS, "adnd-group": GROUP, "adnd-individual": INDIVIDUAL}
