"""What version 1 saved must always open. Never regenerate the files in `saved/`."""

import re

from tests.play.files import EXPORTED, STORED
from tests.play.table import Table, importing


def _words(table, part):
    return " ".join(re.sub("<[^>]*>", " ", table.reply["parts"][part]).split())


def _imported(tool):
    table = Table(tool=tool)
    assert not table.send(importing(EXPORTED.encode()))
    return table


def test_the_exported_fight():
    table = _imported("tracker")
    everyone = table.state["fight"]["combatants"]
    assert [(each["name"], each["side"]) for each in everyone] == [
        ("Éowyn", "party"),
        ("魔法使い", "party"),
        ("Orc", "foe"),
        ("غول", "foe"),
        ("Hob <the Bold>", "party"),
    ]
    assert table.where == (1, "5. Missiles and spells")
    assert table.lines == ["Foes: any who shoot or cast", "Party: Éowyn shoots"]
    assert (table.each("Éowyn", "hp"), table.each("Éowyn", "max_hp")) == ([7], [12])
    assert table.each("Orc", "hp") == [0, 4, 5, 6]
    assert table.each("Orc", "out") == ["down", "", "", "fled"]
    assert table.says("Orc") == "Charged"
    # 40 + 5 + 10 + 10 + 20, against 50 and 66.
    assert "Flees in panic Orc ×2 Retreats" in _words(table, "bar")
    table.skip(5)
    table.next(6, 1)
    assert table.says("Éowyn") == "Crossbow, loaded"
    table.skip(3)
    assert (table.where[0], table.says("魔法使い")) == (2, "The spell takes effect now")


def test_the_exported_roster():
    hob, wat = _words(_imported("retainers"), "list").split("Wat 🐴")
    assert "Loyalty 85 loyal Morale 85" in hob
    assert "Last loyalty roll, 90: Fails: takes the bribe" in hob
    assert "Loyalty 95 loyal Morale 95" in wat
    assert "Last morale roll, 80: Falls back fighting" in wat


def test_the_stored_fight_and_its_history():
    table = Table(slots=[STORED])
    assert table.where == (1, "Magic")
    assert table.lines == ["Fire: Orc 4 rolled 4: 4 damage, burns on", "Spells: none"]
    assert (table.each("Orc", "hp"), table.pressed("Éowyn")) == ([3, 4, 5, 2], ["Parry"])
    assert table.says("魔法使い") == "Hurt: the spell is lost"
    table.do("undo")
    assert table.each("Orc", "hp") == [3, 4, 5, 6]
    for _ in range(4):
        table.do("undo")
    assert (table.where, table.says("魔法使い")) == ((1, "Attack"), "Casting")
    assert table.lines[1:3] == ["Dex 16: Éowyn", "Dex 9: Orc ×4"]
    while not table.send({"do": "undo"}):
        pass
    assert table.reply["refusal"] == "There is nothing to undo."
    assert table.state == Table().state
