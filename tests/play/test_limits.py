"""Each limit, from both sides."""

import json

import pytest

from tests.play.files import EXPORTED, changed
from tests.play.table import Table, importing


def imported(text):
    return Table().send(importing(text.encode()))


def with_retainers(count, name="Hob"):
    retainers = [{"id": 10 + at, "name": name, "inputs": {}, "check": None} for at in range(count)]
    return changed("last_id", 1000, changed("roster.retainers", retainers))


def history(table):
    return json.loads(table.slots[0])["undo"]


def test_five_megabytes():
    largest = EXPORTED.encode().ljust(5_000_000)
    assert Table().send(importing(largest)) == ""
    assert "larger than 5 MB" in Table().send(importing(largest + b" "))
    assert "larger than 5 MB" in Table().refused("import", size=10**10, content="")  # Left unread.


def test_five_hundred_creatures_added():
    table = Table(party=["Ada"], foes=["Orc x498"])
    assert "501 creatures" in table.refused("add", name="Wolf x2", side="foe")
    for name in ("Hob", "Wat"):
        table.do("hire", name=name)
    assert "500 at most" in table.refused("join")
    table.do("add", name="Wolf", side="foe")
    assert "500 at most" in table.refused("add", name="Wolf", side="foe")


def test_five_hundred_creatures_imported():
    orc = {"hp": None, "max_hp": None, "out": "", "fire": "", "burn": None}
    assert imported(changed("fight.combatants.2.creatures", [orc] * 496)) == ""
    assert "501 creatures" in imported(changed("fight.combatants.2.creatures", [orc] * 497))


def test_five_hundred_retainers():
    table = Table(slots=[with_retainers(499)], tool="retainers")
    table.do("hire", name="Wat")
    assert "500 retainers" in table.refused("hire", name="Ned")
    assert imported(table.exported()) == ""
    assert "retainers has 501 entries" in imported(with_retainers(501))


@pytest.mark.parametrize("letter", ["a", "語", "🐉"])
@pytest.mark.parametrize(
    ("kind", "key", "more"),
    [
        ("add", "name", {"side": "foe"}),
        ("hire", "name", {}),
        ("rename", "value", {"id": 1}),
        ("rename-retainer", "value", {"id": 5}),
    ],
)
def test_two_hundred_characters(kind, key, more, letter):
    table = Table(slots=[EXPORTED])
    assert "201 characters" in table.refused(kind, **more, **{key: letter * 201})
    table.do(kind, **more, **{key: letter * 200})
    assert letter * 200 in table.exported()
    assert imported(table.exported()) == ""


def test_a_count_is_no_part_of_the_name():
    assert len(Table(foes=["a" * 200 + " x8"]).find("a" * 200)["creatures"]) == 8


def test_the_fullest_export_can_be_imported():
    table = Table(slots=[changed("fight.combatants", [], with_retainers(500, "🐉" * 200))])
    table.do("join")
    assert imported(table.exported()) == ""


def test_the_history_keeps_the_last_hundred_steps():
    table = Table(party=["0"])
    for number in range(1, 121):
        table.do("rename", id=1, value=str(number))
    for _ in range(100):
        table.do("undo")
    assert table.state["fight"]["combatants"][0]["name"] == "20"
    assert "nothing to undo" in table.refused("undo")


def test_large_steps_are_dropped_sooner_but_never_the_last():
    table, large = Table(), with_retainers(300, "語" * 200).encode()
    for _ in range(3):
        table.send(importing(large))
        before = table.state
        table.send(importing(EXPORTED.encode()))
    assert len(history(table)) == 1
    table.do("undo")
    assert table.state == before
