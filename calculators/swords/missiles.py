"""When each missile weapon may be used, given how far its user moves."""

from itertools import product
from typing import NamedTuple

from calculators.core.answers import Cell, Link, Result, Strip
from calculators.core.catalog import calculator
from calculators.core.fields import Choice, Flag, When
from calculators.core.inputs import Inputs
from calculators.core.sources import SWORDS
from calculators.core.tables import Row, keyed
from calculators.core.words import counted, listed
from calculators.core.working import Working
from calculators.swords.sequence import ROUND, SHOOTING_PHASES

PAGE = "swords/missiles/"


class Fire(NamedTuple):
    shots: tuple[tuple[int, ...], ...] = ()  # For each shot, the phases in which it may come.
    reloads: bool = False

    def options(self) -> list[list[int]]:
        return [list(phases) for phases in product(*self.shots)] if self.shots else []

    def __str__(self) -> str:
        shots = ", then ".join(listed(phases, "or") for phases in self.shots)
        return "; ".join(filter(None, (shots, "reloads" * self.reloads))) or "no shot"


def _in(*phases: int, reloads: bool = False) -> Fire:
    return Fire((phases,), reloads)


EARLY, MIDDLE, LATE = SHOOTING_PHASES
_ANY = _in(*SHOOTING_PHASES)
_TWICE = Fire(((EARLY, MIDDLE), (LATE,)))
_NONE = Fire()
_RELOAD = Fire(reloads=True)

WEAPONS = {
    "bow": "Bow",
    "sling": "Sling",
    "crossbow": "Crossbow",
    "heavy-crossbow": "Heavy crossbow",
    "spear": "Spear, axe, hammer",
    "dagger": "Dagger, javelin",
}
CROSSBOWS = ("crossbow", "heavy-crossbow")
MOVES = {"none": "Still", "half": "Half", "full": "Full", "charge": "Charge"}
FIRE = keyed(
    "Phases in which a shot may come",
    PAGE,
    SWORDS,
    ("Weapon", *MOVES.values()),
    [
        ("bow", "Bow", (_TWICE, _in(EARLY, LATE), _NONE, _NONE)),
        ("bow-split", "Bow, split move", (_TWICE, _ANY, _in(MIDDLE), _in(MIDDLE))),
        ("sling", "Sling", (_ANY, _in(EARLY, LATE), _NONE, _NONE)),
        (
            "crossbow",
            "Crossbow, loaded",
            (_in(EARLY, MIDDLE, reloads=True), _in(EARLY, LATE), _NONE, _NONE),
        ),
        (
            "crossbow-unloaded",
            "Crossbow, unloaded",
            (_in(MIDDLE, LATE, reloads=True), _RELOAD, _RELOAD, _RELOAD),
        ),
        (
            "heavy-crossbow",
            "Heavy crossbow, loaded",
            (_in(EARLY, MIDDLE), _in(EARLY, LATE), _NONE, _NONE),
        ),
        ("heavy-crossbow-unloaded", "Heavy crossbow, unloaded", (_RELOAD, _NONE, _NONE, _NONE)),
        ("spear", WEAPONS["spear"], (_ANY, _ANY, _ANY, _ANY)),
        ("dagger", WEAPONS["dagger"], (_TWICE, _TWICE, _TWICE, _ANY)),
    ],
    lambda by_move: tuple(map(str, by_move)),
)


def allowed_fire(weapon: str, move: str, split_move: bool, unloaded: bool) -> Row[Fire]:
    key = weapon
    if weapon == "bow" and split_move:
        key += "-split"
    if weapon in CROSSBOWS and unloaded:
        key += "-unloaded"
    row = FIRE.row(key)
    return Row(row.key, row.label, row.value[list(MOVES).index(move)], row.mark, row.rule)


def ends_loaded(unloaded: bool, reloads: bool, shots: int) -> bool:
    return (not unloaded) + reloads > shots


def shots_words(weapon: str, move: str, split_move: bool = False) -> str:
    shots = len(allowed_fire(weapon, move, split_move, False).value.shots)
    return counted(shots, "shot") if shots else "no shot"


class Missiles(Inputs):
    of_character = ("weapon", "split_move")

    weapon = Choice("Weapon", "bow", WEAPONS)
    move = Choice("Move this round", "none", MOVES)
    split_move = Flag("Split move (elf, mounted archer)", when=When("weapon", ("bow",)))
    unloaded = Flag("Starts unloaded", when=When("weapon", CROSSBOWS))


@calculator("Missile fire", PAGE, Missiles)
def missiles(given: Missiles) -> Result:
    row = allowed_fire(given.weapon, given.move, given.split_move, given.unloaded)
    fire = row.value
    work = Working(PAGE)
    work.say(f"{row.label}; move: {MOVES[given.move].lower()}. Phases: {fire}", row)
    headline = "Reloads only" if fire.reloads else "No shot"
    detail, then = "Nothing is loosed this round", "Stand still next round for the most shots."
    if fire.shots:
        headline, detail = counted(len(fire.shots), "shot"), f"In phase {fire}"
        if fire.reloads and given.unloaded:
            detail = f"Reloads first, then in phase {fire._replace(reloads=False)}"
        then = "Shoot in initiative order."
        if LATE in fire.shots[-1]:
            then += f" A shot in phase {LATE} is lost if engaged by then."
    if given.weapon in CROSSBOWS:
        loaded = ends_loaded(given.unloaded, fire.reloads, len(fire.shots))
        then += f" The crossbow ends the round {'loaded' if loaded else 'unloaded'}."
    marks = {
        phase: "shot" if len(fire.shots) == 1 else ("1st", "2nd", "3rd")[shot]
        for shot, phases in enumerate(fire.shots)
        for phase in phases
    }
    phases = range(1, len(ROUND.phases) + 1)
    return Result(
        {"options": fire.options(), "reloads": fire.reloads},
        headline,
        detail,
        work,
        then,
        [Link("Roll to hit", "swords.to-hit") if fire.shots else Link("The round", ROUND.rule)],
        [Strip("Phases", [Cell(str(at), marks.get(at, ""), at in marks) for at in phases])],
    )
