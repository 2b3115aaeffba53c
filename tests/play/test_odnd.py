"""OD&D fights. These also run in the packed runtime, so they use no pytest."""

from tests.play.table import Table

LOST = "Hurt: the spell is lost"


def _begun(**dexterity):
    """Whoever is given no Dexterity is a foe, and rolls 9."""
    party = [name for name, score in dexterity.items() if score]
    foes = [name for name in dexterity if name not in party]
    table = Table("odnd", party, foes)
    for name in party:
        table.do("dexterity", name, value=dexterity[name])
    table.next(*[3, 3, 3] * len(foes))
    return table


def _surprise(party, foes):
    table = Table("odnd", ["Ada"], ["Orc"])
    table.do("dexterity", "Ada", value=8)
    table.do("dexterity", "Orc", value=12)
    table.do("surprise")
    table.next(party, foes)
    return table


def test_three_rounds():
    table = Table("odnd", ["Ada", "Bran", "Cuth", "Dot"], ["Orc x3", "Ogre"])
    for name, score in {"Ada": 9, "Bran": 15, "Cuth": 12}.items():
        table.do("dexterity", name, value=score)
    table.do("full-hp", "Ada", value="7")
    table.next(4, 4, 4, 1, 2, 3)
    order = [
        "Dex 15: Bran",
        "Dex 12: Cuth, Orc ×3 (at once)",
        "Dex 9: Ada",
        "Dex 6: Ogre",
        "Dex ?: Dot",
    ]
    assert (table.where, table.lines) == ((1, "Declaration"), order)
    assert [each["name"] for each in table.step.order] == [
        *("Bran", "Cuth", "Orc", "Ada", "Ogre", "Dot")
    ]
    assert table.may("Ada") == ["Set", "Parry", "Prone", "Burn", "Cast"]
    table.tap("Ada", "Cast")
    table.tap("Bran", "Set")
    table.tap("Cuth", "Parry")
    table.tap("Dot", "Prone")
    for phase in ("Attack", "Movement"):
        table.next()
        assert (table.where, table.lines) == ((1, phase), order)
        assert [table.pressed(name) for name in ("Bran", "Cuth")] == [["Set"], ["Parry"]]
    table.do("out", "Orc", how="down")
    table.next()
    assert (table.where, table.lines) == ((1, "Magic"), ["Dex 9: Ada"])

    table.next()  # No die: a monster keeps its Dexterity.
    assert (table.where, table.lines[1]) == ((2, "Declaration"), "Dex 12: Cuth, Orc ×2 (at once)")
    assert [table.pressed(name) for name in ("Ada", "Bran", "Cuth")] == [[], [], []]
    assert table.pressed("Dot") == ["Prone"]
    table.tap("Ada", "Cast")
    table.next()
    table.do("damage", "Ada", creature=0, value="2")
    assert table.says("Ada") == LOST
    table.do("out", "Ogre", creature=0, how="fled")
    assert "Dex 6: Ogre" not in table.lines
    table.skip(2)
    assert (table.where, table.lines) == ((2, "Magic"), ["Spells: none"])

    table.next()
    table.tap("Ada", "Cast")
    table.do("add", name="Wolf", side="foe", dice=[6, 6, 5])
    assert (table.where, table.lines[0]) == ((3, "Declaration"), "Dex 17: Wolf")
    table.skip(3)
    assert (table.where, table.lines) == ((3, "Magic"), ["Dex 9: Ada"])


def test_unknown_dexterity_is_no_tie():
    table = Table("odnd", ["Ada", "Bran"])
    table.next()
    assert table.lines == ["Dex ?: Ada, Bran"]
    table.tap("Bran", "Dex", "3")
    assert table.lines == ["Dex 3: Bran", "Dex ?: Ada"]


def test_surprise_is_one_free_round():
    table = _surprise(3, 2)
    assert table.where == (0, "Foes surprised")
    table.next()
    assert [table.says("Ada"), table.says("Orc")] == ["Free round: +2 to hit", "Surprised"]
    assert table.may("Orc") == ["Prone", "Burn"]  # Only what can be done to it.
    for _ in range(3):
        assert table.lines == ["Dex 8: Ada"]
        table.next()
    table.next()
    assert (table.where, table.lines) == ((2, "Declaration"), ["Dex 12: Orc", "Dex 8: Ada"])
    assert [table.says("Ada"), table.says("Orc")] == ["", ""]


def test_who_acts_after_each_surprise_roll():
    both = ["Dex 12: Orc", "Dex 8: Ada"]
    for dice, title, lines in (
        ((1, 3), "Party surprised", ["Dex 12: Orc"]),
        ((2, 1), "Both surprised", both),
        ((3, 6), "No surprise", both),
    ):
        table = _surprise(*dice)
        assert table.step.title == title
        table.next()
        assert table.lines == lines


def test_an_ambusher_rolls_no_die():
    table = Table("odnd", ["Ada"], ["Orc"])
    table.do("surprise")
    table.tap(None, "Foes surprised on", "Never")
    table.next(2)
    assert table.step.title == "Party surprised"


def test_oil_comes_before_spells_and_burns_for_three_rounds():
    table = _begun(Ada=18, Bran=5, Troll=None)
    table.do("full-hp", "Ada", value="20")
    table.tap("Ada", "Cast")
    table.tap("Bran", "Cast")
    table.next()
    table.tap("Ada", "Burn")
    assert table.says("Ada") == "Casting. Burning: Ada"
    table.skip(2)
    assert (table.where, table.lines) == ((1, "Magic"), [])
    table.tap(None, "Fire on Ada", 6)
    assert table.lines == ["Fire: Ada rolled 6: 6 damage, burns on", "Dex 5: Bran"]
    assert table.says("Ada") == f"{LOST}. Burning: Ada"
    table.skip(4)
    table.next(4)
    assert (table.where, table.lines[0]) == ((2, "Magic"), "Fire: Ada rolled 4: 4 damage, burns on")
    table.next()
    table.tap("Ada", "Cast")
    table.skip(3)
    table.next(5)  # No damage, so this spell is safe.
    assert table.lines == ["Fire: Ada rolled 5: 0 damage, now out", "Dex 18: Ada"]
    assert table.each("Ada", "hp") == [10]
    table.skip(4)
    assert (table.where, table.step.controls) == ((4, "Magic"), [])


def test_every_face_of_the_fire_die():
    """Six goblins, one for each face."""
    for stage, left, burning in (
        ("first", [19, 18, 17, 16, 15, 14], [4, 5, 6]),
        ("later", [15, 14, 13, 12, 16, 16], [1, 2, 3, 4]),
        ("rolling", [15, 14, 16, 16, 16, 16], [1, 2]),
    ):
        table = Table("odnd", foes=["Goblin x6"])
        table.do("full-hp", "Goblin", value="20")
        table.next(3, 3, 3)
        for number in range(1, 7):
            table.tap("Goblin", "Burn…", f"Light no. {number}")
        table.skip(3)
        if stage != "first":
            table.next(*[4] * 6)
            table.next()
            if stage == "rolling":
                table.tap("Goblin", "Drop and roll")
            table.skip(3)
        table.next(1, 2, 3, 4, 5, 6)
        assert table.each("Goblin", "hp") == left
        assert table.says("Goblin") == "Burning: " + ", ".join(f"Goblin {n}" for n in burning)


def _alight_in_round_two():
    table = _begun(Ada=10)
    table.tap("Ada", "Burn")
    for dice in ((), (), (), (4,), ()):
        assert "Drop and roll" not in table.may("Ada")
        table.next(*dice)
    return table


def test_dropping_leaves_one_prone_from_the_movement_phase():
    table = _alight_in_round_two()
    table.tap("Ada", "Drop and roll")
    table.next()
    assert table.pressed("Ada") == ["Burn", "Drop and roll"]
    table.next()
    assert table.pressed("Ada") == ["Prone", "Burn", "Drop and roll"]
    table.next()
    table.next(2)
    table.next()
    assert (table.where, table.pressed("Ada")) == ((3, "Declaration"), ["Prone", "Burn"])


def test_dropping_noted_only_in_the_movement_phase_is_prone_too():
    table = _alight_in_round_two()
    table.skip(2)
    table.tap("Ada", "Drop and roll")
    assert table.pressed("Ada") == ["Prone", "Burn", "Drop and roll"]


def test_the_fallen_do_not_burn():
    table = _begun(Ada=10, Orc=None)
    table.do("full-hp", "Orc", value="4")
    table.tap("Orc", "Burn")
    table.skip(3)
    table.refused("burn", "Ada", creature=0, value=3)
    table.next(5)
    assert table.each("Orc", "out") == ["down"]
    table.refused("burn", "Orc", creature=0, value=3)
    table.skip(5)
    assert table.where == (3, "Declaration")


def test_only_harm_loses_a_spell():
    table = _begun(Ada=12, Bran=11, Cuth=10)
    for name in ("Ada", "Bran", "Cuth"):
        table.tap(name, "Cast")
    for name in ("Ada", "Bran"):
        table.do("full-hp", name, value="9")
    table.do("damage", "Ada", creature=0, value="0")
    table.do("hp", "Ada", creature=0, value="12")
    table.do("hp", "Bran", creature=0, value="8")
    table.tap("Cuth", "Hurt")
    assert [table.says(name) for name in ("Ada", "Bran", "Cuth")] == ["Casting", LOST, LOST]


def test_harm_among_the_spells_may_come_too_late():
    table = _begun(Ada=18, Witch=None)
    table.tap("Ada", "Cast")
    table.tap("Witch", "Cast")
    table.skip(3)
    assert table.lines == ["Dex 18: Ada", "Dex 9: Witch"]
    table.tap("Ada", "Hurt")
    assert table.says("Ada") == f"{LOST}, unless it had already taken effect"
