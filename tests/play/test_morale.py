"""The offer of a morale check. These also run in the packed runtime, so they use no pytest."""

import re

from calculators.core.catalog import find
from calculators.play.morale import offers
from tests.play.table import Table


def _offered(table):
    """Each check: who, their score, and what is added to the roll."""
    return [
        (", ".join(each["name"] for each in who), values["score"], values["roll_modifier"])
        for offer in offers(table.state)
        for who, inputs in offer.checks
        for values in [find("adnd.morale").run(inputs).values]
    ]


def _shown(table):
    return re.findall(r"<li><a [^>]*>([^<]*)</a>", table.reply["parts"]["bar"])


def _begun(party, foes):
    table = Table("adnd-group", party, foes)
    table.next()
    return table


def _lose(table, name, how="down", count=1):
    for _ in range(count):
        table.do("out", name, how=how)


def test_a_quarter_and_then_a_half_once_each():
    table = _begun(["Ada"], ["Orc x8"])
    _lose(table, "Orc")
    assert _offered(table) == []
    _lose(table, "Orc")
    assert _offered(table) == [("Orc", 50, 5 + 20 + 10)]
    assert _shown(table) == ["Holds 15%"]
    assert "morale check" in table.reply["spoken"]
    table.do("morale-done", side="foe")
    _lose(table, "Orc")
    assert _offered(table) == []
    _lose(table, "Orc")
    assert _offered(table) == [("Orc", 50, 15 + 40 + 10)]
    table.do("morale-done", side="foe")
    for _ in range(2):  # Back up, and down again.
        table.do("out", "Orc", creature=4, how="down")
    _lose(table, "Orc")
    assert _offered(table) == []


def test_the_share_is_not_rounded_up():
    table = _begun(["Ada"], ["Orc x9"])
    _lose(table, "Orc", "fled", 2)
    assert _offered(table) == []
    _lose(table, "Orc", "fled")
    assert _offered(table) == [("Orc", 50, 5 + 60)]


def test_the_leader_is_the_worst_trigger_and_each_kind_has_its_score():
    table = _begun(["Man x10"], ["Chief", "Ogre", "Orc", "Goblin"])
    table.do("mark", "Chief", mark="leader", on=True)
    table.do("hit-dice", "Ogre", value="4+1")
    _lose(table, "Man")
    _lose(table, "Man", "fled")
    _lose(table, "Chief")
    modifier = 30 + 10 - 10 - 5
    assert _offered(table) == [("Ogre", 66, modifier), ("Orc, Goblin", 50, modifier)]


def test_a_leader_who_flees_from_a_side_that_is_winning():
    table = _begun(["Man x10"], ["Chief", "Orc x10"])
    table.do("mark", "Chief", mark="leader", on=True)
    _lose(table, "Man")
    _lose(table, "Chief", "fled")
    assert _offered(table) == [("Orc", 50, 30 + 20 - 10 - 20)]


def test_a_lone_creature_counts_its_wounds():
    table = _begun(["Ada"], ["Ogre"])
    table.do("full-hp", "Ogre", value="20")
    for damage, modifier in ((4, None), (1, 5), (4, None), (1, 15), (9, None), (1, None)):
        table.do("damage", "Ogre", creature=0, value=damage)
        assert _offered(table) == ([("Ogre", 50, modifier)] if modifier else [])
        table.do("morale-done", side="foe")


def test_nobody_is_left_to_check():
    table = _begun(["Ada"], ["Orc x2"])
    _lose(table, "Orc", count=2)
    assert _offered(table) == []


def test_the_roll_and_how_long_the_offer_stays():
    table = _begun(["Ada"], ["Orc x4"])
    _lose(table, "Orc")  # +25, so 25 or less holds.
    table.next(1, 2)
    for roll, result in {
        "25": "Holds",
        "26": "Falls back fighting",
        "41": "Retreats",
        "56": "Flees in panic",
        "00": "Surrenders",
    }.items():
        table.do("morale-roll", side="foe", value=roll)
        assert _shown(table) == [result]
    table.do("morale-roll", side="foe", dice=[40])
    assert _shown(table) == ["Falls back fighting"]
    table.next()
    assert _shown(table) == []


def test_a_party_with_retainers_checks_only_them():
    table = _begun(["Ada", "Bran", "Cuth"], ["Orc"])
    table.do("loyalty-input", field="charisma", value="16")
    table.do("hire", name="Hob")
    table.do("join")
    _lose(table, "Bran")
    assert _offered(table) == [("Hob", 50 + 20 + 25, 5 + 10 + 10)]
    _lose(table, "Hob")
    assert (_offered(table), "morale" in table.reply["spoken"]) == ([], False)


def test_a_new_fight_offers_afresh_and_forgets_the_earlier_dead():
    table = _begun(["Man x5"], ["Orc"])
    table.do("full-hp", "Man", value="3")
    for at in range(2):
        table.do("damage", "Man", creature=at, value="3")
    table.do("new-fight")
    table.next()
    assert _offered(table) == []
    table.do("damage", "Man", creature=2, value="3")
    assert _offered(table) == [("Man", 50, 5 + 10 + 10)]


def test_wounds_from_an_earlier_fight_call_for_no_check_and_use_none_up():
    table = _begun(["Ada"], ["Orc"])
    table.do("full-hp", "Ada", value="8")
    table.do("damage", "Ada", creature=0, value="4")
    table.do("new-fight")
    assert _offered(table) == []
    table.do("add", name="Man x3", side="party")
    table.next()
    _lose(table, "Man")
    assert _offered(table) == [("Ada, Man", 50, 5 + 10 + 10)]
