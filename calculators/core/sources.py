"""The rule sets, and where each table's figures come from."""

from typing import NamedTuple

RULE_SETS = {"odnd": "OD&D house rules", "swords": "Swords & Spells", "adnd": "AD&D 1e"}


class Source(NamedTuple):
    name: str
    supplementary: bool = False  # Referred to by a rule text, but not printed in it.


HOUSE_RULES = Source(RULE_SETS["odnd"])
SWORDS = Source(RULE_SETS["swords"])
ADND = Source(RULE_SETS["adnd"])
HOUSE = Source("the house-rules file")
ODND_1974 = Source("OD&D (1974)", supplementary=True)
OSRIC = Source("OSRIC 2.2", supplementary=True)
DMG = Source("Dungeon Masters Guide", supplementary=True)
PHB = Source("Players Handbook", supplementary=True)
