"""Whatever a name holds, it stays text."""

import pytest

from tests.play.screen import Screen
from tests.play.table import Table, ask, importing

SEQUENCES = ("odnd", "swords", "adnd-group", "adnd-individual")
RIGHT_TO_LEFT = ["غول", "גולם", "ﻏﻮﻝ", "𞤀𞤣𞤤𞤢𞤥"]
NAMES = [
    "<img src=x onerror=alert(1)>",
    "\"><b a='1'>&amp;</section>",
    "{0} {chance:%} %s \\n",
    "?calc=x&roll=1#top",
    "Þórr 魔王 हनुमान 🧙‍♀️",
    *RIGHT_TO_LEFT[:1],
]


def screens(name, sequence):
    """Both tools at every step of a round, with the name wherever one can appear."""
    table = Table(sequence, [name], [f"{name} x4"])
    table.do("hire", name=name)
    table.do("join")
    table.do("check", id=3, kind="morale", value="50")
    table.do("weapon", id=1, value="bow")
    table.do("fire", id=2, value="0")
    table.do("out", id=2, how="down")
    dice, slots, shown = iter([1, 2, 3, 4, 5, 6] * 9), table.slots, []
    for _ in range(6):
        reply = ask(slots, {"do": "next"}, lambda sides: next(dice), opened="2")
        slots = [reply["save"]]
        shown.append(Screen(reply["parts"]))
    return [*shown, Screen(ask(slots, None, None, "retainers", "3")["parts"])]


def structure(screen):
    return [
        (tag, sorted(attributes), attributes.get("href"), attributes.get("data-action"))
        for tag, attributes in screen.elements
    ]


@pytest.mark.parametrize("sequence", SEQUENCES)
@pytest.mark.parametrize("name", NAMES)
def test_a_name_changes_no_element_link_or_action(name, sequence):
    for screen, plain in zip(screens(name, sequence), screens("Zzz", sequence), strict=True):
        assert structure(screen) == structure(plain)
        bare = screen.text.replace("\u2068", "").replace("\u2069", "")
        assert bare == plain.text.replace("Zzz", name)
        assert name in [attributes.get("value") for _, attributes in screen.elements]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_survives_export_and_import(name):
    copy = Table()
    copy.send(importing(Table(party=[name]).exported().encode()))
    assert copy.state["fight"]["combatants"][0]["name"] == name


@pytest.mark.parametrize("name", RIGHT_TO_LEFT)
def test_a_right_to_left_name_keeps_its_place_in_a_list(name):
    table = Table("odnd", [f"{name} x2", "Ada"])
    table.next()
    assert table.lines == [f"Dex ?: \u2068{name}\u2069 ×2, Ada"]


def test_markup_in_damaged_data_stays_text():
    table = Table(slots=['{"format": "tenfoot", "version": 1, "<img src=x>": 1}'])
    screen = Screen(table.reply["parts"])
    assert "<img src=x>" in screen.text
    assert "img" not in [tag for tag, _ in screen.elements]
