"""Adding an imported file to what is here. What is here already is not added twice."""

from dataclasses import replace

from calculators.adnd.loyalty import Loyalty
from calculators.core.sheets import Sheet
from calculators.play.model import Character, Encounter, Fight, Prepared, Roster, State
from calculators.play.names import numbered
from calculators.play.sequences import SEQUENCES


class _Merge:
    def __init__(self, ours: State, theirs: State) -> None:
        self.ours, self.theirs = ours, theirs
        self.ids: dict[int | None, int] = {}  # Ours, by theirs.

    def new_id(self) -> int:
        self.ours.last_id += 1
        return self.ours.last_id

    def character(self, character: Character) -> int:
        roster = self.ours.roster
        for each in roster.characters:
            if each.sheet == character.sheet:
                return each.id
        name = numbered(character.sheet.name, (each.sheet.name for each in roster.characters))
        sheet = character.sheet._replace(name=name)
        roster.characters += (character._replace(id=self.new_id(), sheet=sheet),)
        return self.ours.last_id

    def unnamed_liege(self) -> int | None:
        """If the file's is not the same as ours, it becomes a character, so that no score changes."""
        ours, theirs = self.ours.roster, self.theirs.roster
        if not ours.retainers and not ours.loyalty:
            ours.loyalty, ours.morale = theirs.loyalty, ours.morale or theirs.morale
        if _liege(ours) == _liege(theirs) or all(each.liege for each in theirs.retainers):
            return None
        return self.character(Character(1, _liege(theirs)))

    def retainers(self) -> None:
        liege, here = self.unnamed_liege(), self.ours.roster.retainers
        for retainer in self.theirs.roster.retainers:
            same = (
                each.id
                for each in here
                if (each.sheet, each.inputs) == (retainer.sheet, retainer.inputs)
            )
            if not (id := next(same, None)):
                id, name = self.new_id(), numbered(retainer.name, (each.name for each in here))
                here.append(
                    replace(retainer, id=id, name=name, liege=self.ids.get(retainer.liege, liege))
                )
            self.ids[retainer.id] = id

    def encounters(self) -> None:
        state = self.ours
        here = {_contents(each) for each in state.encounters}
        for encounter in self.theirs.encounters:
            if _contents(encounter) not in here:
                name = numbered(encounter.name, (each.name for each in state.encounters))
                foes = tuple(Prepared(self.new_id(), each.sheet) for each in encounter.foes)
                state.encounters += (Encounter(self.new_id(), name, foes),)

    def fight(self) -> None:
        """The file's combatants join our fight, as they are. Where we have none, it sets the sequence."""
        fight, here = self.ours.fight, list(self.ours.fight.combatants)
        if not here and self.theirs.fight.combatants:
            fight = self.ours.fight = Fight(self.theirs.fight.sequence, book=fight.book)
        for each in self.theirs.fight.combatants:
            if all((one.side, one.sheet) != (each.side, each.sheet) for one in here):
                name = numbered(each.sheet.name, (one.sheet.name for one in fight.combatants))
                each.id, each.sheet = self.new_id(), each.sheet._replace(name=name)
                each.character, each.retainer = (
                    self.ids.get(each.character),
                    self.ids.get(each.retainer),
                )
                each.turn, each.last = SEQUENCES[fight.sequence].turn(), None
                fight.combatants.append(each)


def _liege(roster: Roster) -> Sheet:
    charisma = roster.loyalty.get("charisma")
    alignment = roster.loyalty.get("liege_alignment")
    return Sheet("Liege", charisma=Loyalty.charisma.read(charisma), alignment=alignment)


def _contents(encounter: Encounter) -> tuple[object, ...]:
    return encounter.name, *(each.sheet for each in encounter.foes)


def merged(ours: State, theirs: State) -> State:
    """Uses up both states."""
    if not (ours.fight.combatants or ours.encounters or ours.roster != Roster()):
        return theirs
    merge = _Merge(ours, theirs)
    for character in theirs.roster.characters:
        merge.ids[character.id] = merge.character(character)
    merge.retainers()
    merge.encounters()
    merge.fight()
    return ours
