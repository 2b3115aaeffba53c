"""What one step of the history records."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.play.storage import undo
from tests.play.files import CAMPAIGN, with_undo
from tests.play.table import Table

LISTS = st.lists(st.integers(0, 2) | st.lists(st.integers(0, 1), max_size=3), max_size=4)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(LISTS, LISTS)
def test_any_change_is_undone(old, new):
    step = json.loads(undo.step_back({"a": old}, {"a": new}))
    assert undo.undone({"a": new}, step) == {"a": old}


@pytest.mark.parametrize(("left", "at"), [("bc", 0), ("ac", 1), ("ab", 2)])
def test_only_the_entry_removed_is_recorded(left, at):
    step = list(undo.changes({"x": list("abc")}, {"x": list(left)}, []))
    assert step == [[["x", at], "abc"[at], "removed"]]
    assert undo.undone({"x": list(left)}, step) == {"x": list("abc")}


def test_a_removed_encounter_comes_back_in_its_place():
    table = Table(slots=[CAMPAIGN], tool="encounters")
    before = table.state
    table.tap("Guard room", "Remove")
    assert table.slots[0].count("Lair") == 1
    table.press("Undo")
    assert table.state == before


@pytest.mark.parametrize(
    "step",
    [
        *([["encounters", at], {"id": 1, "name": "x"}, "removed"] for at in (0, 9, 10**30, "x")),
        [["encounters"], None],
        [["encounters", 0, "name"], ""],
        [["roster", "characters"], None],
        [["roster", "characters", 0, "sheet", "ac"], "x"],
        [["roster"], 7],
        [["last_id"], 1],
    ],
)
def test_a_damaged_step_is_refused(step):
    assert "damaged" in Table(slots=[with_undo(json.dumps([[step]]), CAMPAIGN)]).refused("undo")
