"""Saved characters and lieges. These also run in the packed runtime, so they use no pytest."""

from calculators.core.dice import Dice
from calculators.core.sheets import Attack, Sheet
from tests.play.table import Table
from tests.play.test_roster import CHARISMA

ALDRIC = "Aldric F4 AC 2 hp 27 Dex 12, longsword +1 1d8+1, bow 1d6"
SHEET = Sheet(
    "Aldric",
    ac=2,
    character_class="fighter",
    level=4,
    dexterity=12,
    hp=(27,),
    attacks=(Attack("longsword", 1, Dice(1, 8, 1)), Attack("bow", 0, Dice(1, 6), True)),
)
HOMES = ("characters", "retainers")


def _saved(*lines, tool="characters"):
    table = Table(tool=tool)
    table.enter("\n".join(lines))
    return table


def _fighting(tool):
    """Aldric, saved in that tool and 7 down in the fight."""
    table = _saved(ALDRIC, tool=tool)
    table.tap("Aldric", "Join fight")
    table.go("tracker").tap("Aldric", "Damage", 7)
    return table


def _linked(table, **link):
    table.go("characters", link=link)
    return table


def _sheets(table):
    return [each.sheet for each in table.state.roster.characters]


def test_saved_by_one_line():
    assert _sheets(_saved(ALDRIC)) == [SHEET]


def test_saved_by_the_form_which_a_bare_name_opens():
    table = _saved("Aldric")
    boxes = {"Armour class": 2, "Full HP": 27, "Class and level": "F4", "Dexterity": 12}
    for label, value in (boxes | {"Weapons": "longsword +1 1d8+1, bow 1d6"}).items():
        table.tap("Aldric", label, value)
    assert (_sheets(table), table.taps) == ([SHEET], 6)


def test_saved_from_the_fight_without_their_wounds():
    table = Table(party=[ALDRIC])
    table.tap("Aldric", "Damage", 7)
    table.tap("Aldric", "Save as a character")
    assert _sheets(table) == [SHEET]
    assert "no longer" in table.refused("keep-character", "Aldric")
    assert "no longer" in _fighting("retainers").refused("keep-character", "Aldric")


def test_a_saved_group_is_several_people():
    for tool in HOMES:
        table = _saved("3 Guard (AC 5; hp 7, 5, 4)", tool=tool)
        sheets = [table.find(name).sheet for name in ("Guard", "Guard 2", "Guard 3")]
        assert [(each.count, each.ac, *each.hp) for each in sheets] == [
            (1, 5, 7),
            (1, 5, 5),
            (1, 5, 4),
        ]


def test_hit_points_given_as_dice_are_rolled_once():
    for tool in HOMES:
        table = Table(tool=tool)
        table.enter("Hob hp 2d8+1", [(8, 3), (8, 4)])
        table.tap("Hob", "Join fight")
        assert table.go("tracker").hp("Hob") == "8/8"
        table.go(tool).tap("Hob", "Full HP", "1d6", [(6, 5)])
        assert "Use 1" in table.attempt("Hob", "Full HP", "7 5 4")
        assert table.find("Hob").sheet == Sheet("Hob", hp=(5,))
        assert table.go("tracker").hp("Hob") == "5/5"


def test_joining_takes_one_tap_and_happens_once():
    table = _saved(ALDRIC, "Bran", "Cat", "Dai").go("tracker")
    table.press("+ Aldric")
    assert (table.names("party"), table.hp("Aldric")) == (["Aldric"], "27/27")
    table.enter("bran", side="party")
    table.press("All characters join")
    table.do("characters-join")
    assert table.names("party") == ["Aldric", "Bran", "Cat", "Dai"]
    assert table.state.characters_outside() == []


def test_an_edit_in_the_fight_is_saved_but_a_wound_is_not():
    for tool in HOMES:
        table = _fighting(tool)
        table.tap("Aldric", "HP now", 3)
        table.tap("Aldric", "Down")
        assert table.go(tool).find("Aldric").sheet == SHEET
        for label, value in {"Armour class": 0, "Full HP": 33, "Rename": "Al"}.items():
            table.go("tracker").tap("Aldric", label, value)
        assert table.hp("Al") == "9/33"
        assert table.go(tool).find("Al").sheet == SHEET._replace(name="Al", ac=0, hp=(33,))


def test_an_edit_to_what_is_saved_reaches_the_fight_and_is_undone_in_both():
    for tool in HOMES:
        table = _fighting(tool).go(tool)
        before = table.state
        for label, value in {"Armour class": 0, "Full HP": 33, "Rename": "Al"}.items():
            table.tap("Aldric", label, value)
        assert (table.go("tracker").hp("Al"), table.find("Al").sheet.ac) == ("26/33", 0)
        table.press("Undo", "Undo", "Undo")
        assert table.state == before


def test_blanking_saved_hit_points_stops_the_count_and_keeps_the_wounds():
    table = _fighting("characters")
    table.go("characters").tap("Aldric", "Full HP", "")
    assert table.go("tracker").each("Aldric", "full") == [None]
    table.tap("Aldric", "Full HP", 27)
    assert table.hp("Aldric") == "20/27"


def test_a_correction_is_no_blow():
    table = _fighting("characters")
    table.next()
    table.tap("Aldric", "Cast")
    log = table.log
    table.go("characters").tap("Aldric", "Full HP", 10)
    aldric = table.go("tracker").find("Aldric")
    assert (table.hp("Aldric"), aldric.turn.broken_at, table.log) == ("3/10", None, log)


def test_a_removed_character_fights_on():
    table = _fighting("characters")
    table.go("characters").tap("Aldric", "Remove")
    assert (_sheets(table), table.go("tracker").hp("Aldric")) == ([], "20/27")
    assert table.find("Aldric").character is None


def _household():
    """Hob serves Ada and Wat serves Bran."""
    table = _saved("Ada Cha 18", "Bran Cha 3").go("retainers")
    table.enter("Hob\nWat")
    table.tap("Wat", "Liege", "Bran")
    return table


def test_each_retainer_goes_by_their_own_liege():
    table = _household()
    for score, (_, loyalty, reaction) in CHARISMA.items():
        table.do("sheet", id=2, field="charisma", value=str(score))
        assert table.scores == {"Hob": (90, 125), "Wat": (50 + loyalty, 50 + loyalty + reaction)}


def test_a_lieges_state_and_alignment_touch_only_their_own():
    table = _household()
    table.do("loyalty-input", field="liege", value="present")
    table.do("liege-state", id=2, value="dead")
    assert table.scores == {"Hob": (105, 125), "Wat": (-5, -5)}
    table.tap("Wat", "Test loyalty", dice=[(100, 1)])
    assert "Fails" in table.row("Wat").text
    table.do("clear-situation")
    assert table.scores == {"Hob": (90, 125), "Wat": (20, -5)}
    for name in ("Hob", "Wat"):
        table.do("retainer-input", name, field="alignment", value="CE")
    table.do("sheet", id=1, field="alignment", value="LG")
    assert table.scores == {"Hob": (70, 105), "Wat": (20, -5)}  # LG +15, four steps −35.


def test_henchmen_are_counted_for_each_liege():
    table = _household()
    table.enter("Ned")  # Bran's, as the last was.
    for name in ("Hob", "Wat"):
        table.tap(name, "Henchman")
    assert "Too many" not in table.page.text
    assert table.scores["Wat"] == (55, 30)  # 5 for enlistment and 30 for status.
    table.tap("Ned", "Henchman")
    assert "for Bran: there are 2, and Charisma 3 allows 1" in table.page.text
    table.tap("Ned", "Liege", "Ada")
    assert "Too many" not in table.page.text


def test_a_removed_liege_leaves_their_retainers():
    table = _household()
    table.go("characters").tap("Bran", "Remove")
    assert table.go("retainers").scores == {"Hob": (90, 125), "Wat": (50, 50)}
    table.press("Undo")
    assert table.scores["Wat"] == (20, -5)


def test_a_link_saves_nothing_before_the_answer():
    table = _linked(Table(), character="Ada", ac="3", fbclid="x")
    assert ("Ada AC 3" in table.page.text, table.slots) == (True, [])
    table.press("Don't save")
    assert (table.page.all(".arrival"), table.slots) == ([], [])
    _linked(table, character="Ada", ac="3").press("Save")
    assert (table.page.all(".arrival"), _sheets(table)) == ([], [Sheet("Ada", ac=3)])
    assert "already" in _linked(table, character="Ada", ac="3").page.text


def test_a_link_may_stand_beside_its_namesake():
    table = _linked(_saved(ALDRIC), character="Aldric", ac="0")
    table.press("Keep both")
    assert _sheets(table) == [SHEET, Sheet("Aldric 2", ac=0)]


def test_a_link_may_replace_its_namesake_in_the_fight_too():
    table = _linked(_fighting("characters"), character="Aldric", ac="0", hp="4d8")
    table.tap(None, "Replace", dice=[(8, 8)] * 4)
    assert _sheets(table) == [Sheet("Aldric", ac=0, dexterity=12, hp=(32,))]
    assert table.go("tracker").find("Aldric").sheet == Sheet("Aldric", ac=0, dexterity=12)
    assert table.hp("Aldric") == "25/32"


def test_a_damaged_link_names_its_field():
    for name, text, label in (
        ("character", " ", "Name"),
        ("character", "a" * 201, "Name"),
        ("ac", "plate", "Armour class"),
        ("hp", "-3", "Full hit points"),
        ("class", "bard 3", "Class and level"),
        ("strength", "18/", "Strength"),
        ("attacks", "sword 8-2", "Attacks"),
        ("alignment", "L", "Alignment"),
        ("note", "a" * 1001, "Note"),
    ):
        table = _linked(Table(), **{"character": "Ada", name: text})
        assert f"cannot be read. {label}:" in table.page.text, name
        assert table.refused("accept-character").startswith(label)
