"""A referee's table with loaded dice: the scripts' one way into the engine."""

from collections.abc import Iterable
from typing import Any

from calculators.core.sheets import Sheet
from calculators.play import engine
from calculators.play.act import Act
from calculators.play.attacks.aiming import bout_of
from calculators.play.attacks.dice import read_rolls
from calculators.play.combatants import enlist
from calculators.play.events import Event, Happened, Who
from calculators.play.model import Combatant, Fight
from calculators.play.sequences import SEQUENCES
from tenfoot.examples.story import Role, Step, Story, Strike


def name(each: Combatant[Any]) -> str:
    return each.sheet.name


class Table:
    def __init__(self, sequence: str, cast: tuple[Role, ...]) -> None:
        self.cast, self.sequence = cast, SEQUENCES[sequence]
        self.state = engine.new_state()
        self.events: list[Event] = []
        self.do("sequence", value=sequence)
        for side, sheet in cast:
            enlist(Act(self.state, self.sequence, {}, lambda sides: sides), sheet, side)

    @property
    def fight(self) -> Fight[Any]:
        return self.state.fight

    def __getitem__(self, who: Sheet | str) -> Combatant[Any]:
        """As they are now: each action makes a new state."""
        wanted = who if isinstance(who, str) else who.name
        return next(each for each in self.fight.combatants if name(each) == wanted)

    def do(
        self, move: str, who: Sheet | None = None, /, dice: Iterable[int] = (), **more: object
    ) -> list[Event]:
        """A house rule may shrink a die, or call for more: those show their top face, and 1."""
        faces = iter(dice)
        action = {"do": move, **more} | ({"id": self[who].id} if who else {})
        self.state, events = engine.apply(
            self.state, action, lambda sides: min(next(faces, 1), sides)
        )
        self.events += events
        return events

    def attackers(self) -> list[Sheet]:
        """Those who may attack in this step, in order."""
        return [each.sheet for each in self.sequence.attackers(self.fight)]

    def strike(
        self, who: Sheet, target: Sheet, dice: Iterable[int], weapon: int = 0, **choices: str
    ) -> Strike | str:
        """`dice` are the d20 and then the damage, which a miss leaves unused."""
        if not self[who].up:
            return f"The {who.name.lower()} is down, and makes no attack."
        if not self[target].up:
            return (
                f"The {who.name.lower()} has no need to attack: the {target.name.lower()} is down."
            )
        self.do("attack", who)
        self.do("use", value=str(weapon))
        self.do("aim", target)
        for field, value in choices.items():
            self.do("choose", field=field, value=value)
        self.do("roll", dice=dice)
        bout = bout_of(self.state)
        assert bout
        (throw,) = read_rolls(bout, self.sequence.attack).throws
        events = self.do("apply")
        return Strike(
            attacker=who.name,
            target=target.name,
            weapon=throw.using,
            missile=who.attacks[weapon].missile,
            needs=throw.blow.needs,
            working=throw.blow.working,
            roll=throw.roll or 0,
            dice=throw.dice,
            damage=throw.damage or 0,
            hp=self[target].creatures[0].hp or 0,
            felled=not self[target].up,
            spoilt_spell=Happened(Who(target.name), "spell-lost") in events,
        )

    def story(self, steps: Iterable[Step]) -> Story:
        played = tuple(steps)  # First, since a script plays as it is read.
        hp = {name(each): each.creatures[0].hp or 0 for each in self.fight.combatants}
        return Story(self.cast, played, hp)
