"""What the two AD&D sequences share: the attack, free segments, reaction and the book in use."""

from typing import Any

from calculators.adnd.attack import ADDED, Situation, attack
from calculators.adnd.surprise import DIE, MOST_SEGMENTS, Surprise
from calculators.adnd.thac0 import BOOK_NAMES, thac0_of
from calculators.core.catalog import find
from calculators.core.fields import Choice, Field
from calculators.play import opening
from calculators.play.act import Act, Moves
from calculators.play.attacks.bout import AttackRules, Bout, Plan
from calculators.play.model import Combatant, Fight, typed

_USUAL = Situation()
_STARTS = find("adnd.to-hit").starts
BOOK: dict[str, Field[Any]] = {
    "tables": Choice("THAC0 tables", _STARTS.get("tables", _USUAL.tables), BOOK_NAMES),
    # A choice, since a flag could not be off where the house starts it on.
    "repeating_20s": Choice("Repeating 20s", _STARTS.get("repeating_20s", "0"), {"0": "", "1": ""}),
}


def book_in_use(fight: Fight[Any]) -> Situation:
    tables, repeats = (field.read(fight.book.get(name)) for name, field in BOOK.items())
    return Situation(tables=tables, repeating_20s=repeats == "1")


def _plan(bout: Bout[Any]) -> Plan:
    """The text gives no bonus for surprise or position, so there is none to count."""
    attacker, target = bout.attacker.sheet, bout.target.sheet
    attacks = bout.attacks(attacker.shoots)
    situation = book_in_use(bout.fight)._replace(
        modifier=bout.modifier(), bonuses=bout.house_rows(ADDED)
    )
    return Plan(
        [(each.name, attack(attacker, target, situation._replace(using=each))) for each in attacks]
    )


def free_segments(fight: Fight[Any], dexterity: int | None = None) -> int:
    """Positive for the party; with a Dexterity, for one of them."""
    given = Surprise(fight.surprise | typed({"dexterity": dexterity}))
    party = DIE.shown(given.party_roll, given.party_range)
    foe = DIE.shown(given.foe_roll, given.foe_range)
    return given.free_segments(party, foe) if party and foe else 0


def free_attackers(fight: Fight[Any]) -> list[Combatant[Any]]:
    """Each, once for each free segment. Foes have as many as their slowest victim leaves them."""
    party = fight.standing("party")
    scores = {each.sheet.dexterity for each in party}
    leads = {score: free_segments(fight, score) for score in scores}
    free = [(each, leads[each.sheet.dexterity]) for each in party]
    foes_have = -min(leads.values(), default=free_segments(fight))
    free += [(each, foes_have) for each in fight.standing("foe")]
    return [each for made in range(MOST_SEGMENTS) for each, segments in free if made < segments]


def _choose_book(act: Act[Any]) -> None:
    act.note(act.fight.book, BOOK)


ATTACK = AttackRules(
    lambda sheet: thac0_of(sheet, _USUAL.tables),
    _plan,
    asks_damage=True,
    shooting=lambda fight, each: each.sheet.shoots or None,
)
MOVES: Moves = {"book": _choose_book}
OPENING: Moves = {**MOVES, **opening.REACTION_MOVES}
