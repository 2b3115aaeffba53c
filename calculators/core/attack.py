"""How any d20 attack is put into words, whichever rule set worked out the roll needed."""

from collections.abc import Callable, Iterable

from calculators.core.answers import Cell, Strip
from calculators.core.blows import D20
from calculators.core.fields import ARMOUR_CLASSES, COUNTS, MODIFIERS, Die, ListOf, Number, When
from calculators.core.inputs import Roll, Stage
from calculators.core.weapon import Swing
from calculators.core.words import counted, number


def armour_class(default: int) -> Number[int]:
    return Number("Armour class", default, ARMOUR_CLASSES)


def attack_modifier(hint: str = "") -> Number[int]:
    return Number("Other bonus", 0, MODIFIERS, hint=hint)


def attackers() -> Number[int]:
    return Number("How many attack", 1, COUNTS)


def volley_dice() -> ListOf[int]:
    """One d20 for each attacker, so the usual limit on an input's length will not do."""
    several = When("count", ("0", "1"), unless=True)
    return ListOf(Die("A d20 for each attacker", D20), longest=4 * COUNTS[1], when=several)


def volley(field: ListOf[int], rolls: tuple[int, ...], count: int) -> tuple[int, ...]:
    if len(rolls) > count:
        raise field.error(
            f"there are {len(rolls)} dice for {counted(count, 'attacker')}. Use one each"
        )
    return rolls


def attack_stage(count: int, rolls: tuple[int, ...], swing: Swing) -> Stage:
    if rolls:
        return "goes-on" if len(rolls) < count else "over"
    return swing.stage()


def roll_volley(count: int, rolls: tuple[int, ...], roll: Roll) -> dict[str, str]:
    """Dice typed for a volley that is not yet whole are kept."""
    kept = rolls if len(rolls) < count else ()
    faces = (*kept, *(roll(D20) for _ in range(count - len(kept))))
    return {"roll": "", "rolls": " ".join(map(str, faces)), "damage_roll": ""}


def needs_words(needs: int) -> str:
    if needs > D20:
        return "cannot hit"
    return "cannot miss" if needs <= 1 else f"needs {needs}" + "+" * (needs < D20)


def attack_words(needs: int, roll: int | None, idle: str) -> tuple[str, str]:
    """The headline and the line under it. `idle` is that line while there is no roll."""
    if 1 < needs <= D20:
        odds = "Needs {needs}+ · {chance:%}" if needs < D20 else "Needs {needs} · {chance:%}"
        return (odds, idle) if roll is None else (_verdict(needs, roll), odds)
    words, odds = needs_words(needs).capitalize(), "Needs {needs} on d20 · {chance:%}"
    return (words, odds) if roll is None else (_verdict(needs, roll), f"{words}. {odds}")


def _verdict(needs: int, roll: int) -> str:
    return f"{'Hits' if roll >= needs else 'Misses'} with {roll}"


def volley_words(needs: int, count: int, rolls: tuple[int, ...]) -> tuple[str, str]:
    """As `attack_words`, for several attackers."""
    expected = "{mean_hits} expected"
    if not rolls:
        headline, detail = attack_words(needs, None, "")
        return headline, f"{detail + '. ' if detail else ''}Hits from {count}: {expected}"
    so_far = f" ({counted(count - len(rolls), 'die', 'dice')} to go)" if len(rolls) < count else ""
    _, odds = attack_words(needs, rolls[0], "")
    return f"{{hits}} of {len(rolls)} hit", f"{odds} · {expected}{so_far}"


def volley_strips(needs: int, rolls: tuple[int, ...]) -> list[Strip]:
    cells = [Cell(str(each), "hit" if each >= needs else "–", each >= needs) for each in rolls]
    return [Strip("Each die of the volley", cells, leads=True)] if rolls else []


def lone_die_facts(needs: int, roll: int | None, rolls: tuple[int, ...]) -> list[str]:
    return [f"The single d{D20}: {_verdict(needs, roll).lower()}"] if roll and rolls else []


def needs_strip(
    needs: Callable[[int], int], armour_classes: Iterable[int], ac: int, leads: bool
) -> Strip:
    cells = [
        Cell(number(each), needs_cell(needs(each)), each == ac)
        for each in sorted({*armour_classes, ac}, reverse=True)
    ]
    return Strip("Roll needed against each armour class", cells, leads)


def needs_cell(needs: int) -> str:
    """A dash cannot hit; "any" cannot miss."""
    return "–" if needs > D20 else "any" if needs <= 1 else str(needs)
