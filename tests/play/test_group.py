"""AD&D group initiative. These also run in the packed runtime, so they use no pytest."""

from tests.play.table import Table


def test_three_rounds():
    table = Table("adnd-group", ["Ada", "Mage"], ["Orc x5", "Shaman"])
    table.do("attacks", "Ada", value="2")
    table.next()
    assert (table.where, table.may("Mage")) == ((1, "Declare"), ["Cast"])
    table.tap("Mage", "Cast")
    table.tap("Shaman", "Cast")
    table.tap(None, "Party d6", 5)
    table.tap(None, "Foes d6", 3)
    assert table.where == (1, "Party first")
    assert table.lines == [
        "Dice: party 5, foes 3",
        "First: Ada, Mage",
        "Then: Orc ×5, Shaman",
        "Spells land: Mage, Shaman",
        "Extra attacks: Ada",
    ]
    table.tap("Shaman", "Hurt")
    table.do("out", "Orc", how="down")
    assert table.lines[2:4] == ["Then: Orc ×4, Shaman", "Spells land: Mage"]
    # Extra attacks share this screen, and come after the spells.
    assert table.says("Shaman") == "Hurt: the spell is lost, unless it had already taken effect"

    table.next()
    assert (table.where, table.says("Shaman")) == ((2, "Declare"), "")
    table.tap("Ada", "Cast")
    table.tap(None, "Foes d6", 6)
    table.next(1)
    assert table.where == (2, "Foes first")
    assert table.lines[1:] == [
        "First: Orc ×4, Shaman",
        "Then: Ada, Mage",
        "Spells land: Ada",
        "Extra attacks: nobody",
    ]

    table.next()
    table.next(4, 4)
    assert table.where == (3, "Both at once")
    assert table.lines[1:] == [
        "At once: Ada, Mage, Orc ×4, Shaman",
        "Spells land: nobody",
        "Extra attacks: Ada",
    ]


def test_surprise_gives_free_segments_and_no_free_round():
    for sequence in ("adnd-group", "adnd-individual"):
        for foes_range, dice, title in (
            ("2", (3, 2), "Party: 2 free segments"),
            ("2", (2, 1), "Foes: 1 free segment"),
            ("2", (2, 2), "No free segments"),
            ("2", (3, 3), "No free segments"),
            ("5", (6, 5), "Party: 3 free segments"),
            ("0", (2,), "Foes: 2 free segments"),
        ):
            table = Table(sequence, ["Ada"], ["Orc"])
            table.do("surprise", field="foe_range", value=foes_range)
            table.next(*dice)
            assert table.where == (0, title)
            table.next()
            assert (table.where[0], table.may("Ada")) == (1, table.may("Orc"))
            table.refused("surprise")
