"""AD&D individual initiative. These also run in the packed runtime, so they use no pytest."""

from tests.play.table import Table

END = "End of the round"
LOST = "Hurt: the spell is lost"


def _rest_of_round(table):
    seen, now = {}, table.where[0]
    while table.where[0] == now:
        seen[table.step.title] = table.lines
        table.next()
    return seen


def _casting(segments, mage, orc):
    table = Table("adnd-individual", ["Mage"], ["Orc"])
    table.next()
    table.tap("Mage", "Spell, in segments", str(segments))
    table.next(mage, orc)
    return table


def test_three_rounds():
    table = Table("adnd-individual", ["Ada", "Mage"], ["Orc x6"])
    table.do("attacks", "Ada", value="3")
    table.next()
    table.tap("Mage", "Spell, in segments", "4")
    for name, die in (("Ada", 2), ("Mage", 8), ("Orc ×6", 5)):
        assert table.where == (1, "Declare and roll")
        table.tap(None, f"d10 for {name}", die)
    assert [each.label for each in table.step.jumps] == ["2", "5", "8"]
    assert table.acting == ["Ada"]
    assert table.says("Mage") == "Acts in segment 8. Spell ends in segment 2 of round 2"
    assert _rest_of_round(table) == {
        "Segment 2": ["Ada: attacks or moves"],
        "Segment 5": ["Ada: 2nd attack", "Orc ×6: attacks or moves"],
        "Segment 8": ["Mage: begins the spell", "Ada: 3rd attack"],
    }

    table.tap(None, "d10 for Ada", 7)
    table.next(1, 2)
    assert _rest_of_round(table) == {
        "Segment 2": ["Orc ×6: attacks or moves", "Mage: the spell takes effect"],
        "Segment 3": ["Mage: attacks or moves"],
        "Segment 7": ["Ada: attacks or moves"],
        "Segment 10": ["Ada: 2nd attack"],
        END: ["Ada: 3rd attack"],
    }

    table.next(1, 6, 4)
    assert (table.where, table.may("Ada"), table.may("Orc")) == ((3, "Segment 1"), ["Hold…"], [])
    table.tap("Ada", "Hold…", "Until 9")
    table.do("out", "Mage", creature=0, how="down")
    table.next()
    assert _rest_of_round(table) == {
        "Segment 4": ["Orc ×6: attacks or moves"],
        "Segment 9": ["Ada: attacks or moves"],
        END: ["Ada: 2nd attack", "Ada: 3rd attack"],
    }


def test_the_order_within_a_segment():
    table = Table("adnd-individual", ["Quick", "Sword", "Slow", "Bow"])
    table.do("mark", "Bow", mark="missile", on=True)
    table.next()
    table.tap("Quick", "Spell, in segments", "1")
    table.tap("Slow", "Spell, in segments", "6")
    table.next(3, 4, 4, 4)
    table.tap(None, "4")
    assert [head for head, _ in table.step.lines] == ["Bow", "Slow", "Sword", "Quick"]
    table.next()
    assert (table.where, table.lines) == ((1, "Segment 10"), ["Slow: the spell takes effect"])


def test_holding_is_only_for_later():
    table = _casting(2, 4, 10)
    table.refused("hold", "Mage", value="4")
    table.tap("Mage", "Hold…", "Until 9")
    assert table.says("Mage") == "Acts in segment 9. Spell ends in segment 1 of round 2"
    table.skip(2)
    assert (table.where, table.may("Orc")) == ((1, "Segment 10"), [])


def test_a_hit_until_the_spell_ends_loses_it():
    for hit_in, lost in ((1, True), (3, True), (5, True), (6, True), (7, False)):
        table = _casting(3, 3, hit_in)
        table.tap(None, str(hit_in))
        table.do("hurt", "Mage")
        assert (LOST in table.says("Mage")) is lost
        table.do("jump", to=6)
        assert ("Mage: the spell takes effect" not in table.lines) is lost


def test_a_lost_spell_does_not_run_on():
    table = _casting(9, 5, 8)
    table.next()
    table.tap("Mage", "Hurt")
    table.next()
    table.next(1, 9)
    assert _rest_of_round(table) == {
        "Segment 1": ["Mage: attacks or moves"],
        "Segment 9": ["Orc: attacks or moves"],
    }


def test_a_hit_in_the_next_round_loses_it_too():
    table = _casting(9, 7, 7)
    table.next()
    table.next(1, 2)
    assert table.says("Mage") == "Acts in segment 7. Spell ends in segment 6"
    table.tap("Mage", "Hurt")
    table.next()
    assert _rest_of_round(table) == {"Segment 3": ["Mage: attacks or moves"]}


def test_a_long_spell_fills_a_whole_round():
    table = _casting(20, 4, 4)
    table.next()
    assert (table.says("Mage"), table.may("Mage")) == (
        "Spell ends in segment 4 of round 3",
        ["Hurt"],
    )
    table.next(6)
    assert _rest_of_round(table) == {"Segment 6": ["Orc: attacks or moves"]}
    table.tap("Mage", "Spell, in segments", "1")
    table.next(8, 8)
    assert _rest_of_round(table) == {
        "Segment 4": ["Mage: the spell takes effect"],
        "Segment 8": ["Mage: begins the spell", "Orc: attacks or moves"],
        "Segment 9": ["Mage: the spell takes effect"],
    }


def test_a_latecomer_is_not_skipped():
    table = Table("adnd-individual", ["Ada"])
    table.next()
    table.next(6)
    table.do("add", name="Wolf", side="foe")
    assert table.step.forward == "roll for all"
    table.next(6)
    assert (table.where, table.acting) == ((1, "Segment 6"), ["Ada", "Wolf"])
