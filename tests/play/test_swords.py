"""Swords & Spells fights. These also run in the packed runtime, so they use no pytest."""

from tests.play.table import Table

ANY = "any who shoot or cast"


def _begun(weapon=""):
    """Phase 2, with the party ahead."""
    table = Table("swords", ["Ada"], ["Orc"])
    table.do("weapon", "Ada", value=weapon)
    table.next()
    table.next(6, 1)
    return table


def _next_round(table):
    table.tap(None, "9")
    table.next()
    table.next(6, 1)


def test_three_rounds():
    table = Table("swords", ["Ada", "Mage", "Knight"], ["Orc x4"])
    table.do("weapon", "Ada", value="bow")
    table.next()
    assert table.where == (1, "1. Initiative")
    table.tap(None, "Party d6", 5)
    table.tap(None, "Foes d6", 2)
    assert table.where == (1, "2. Missiles and spells")
    assert table.lines == ["Dice: party 5, foes 2", "Party: Ada may shoot", f"Foes: {ANY}"]
    table.tap("Ada", "Shoot")
    table.tap("Mage", "Cast…", "Spell, level 3–6")
    table.next()
    assert (table.where, table.lines) == ((1, "3. Party move"), ["Who: Ada, Knight"])
    assert table.may("Ada") == ["Engaged", "Half"]
    assert table.may("Mage") == table.may("Orc") == ["Engaged"]
    table.tap("Knight", "Charge")
    table.next()
    assert (table.where, table.acting) == ((1, "4. Foes move"), ["Orc"])
    table.next()
    assert table.lines == ["Party: Mage's spell takes effect", f"Foes: {ANY}"]
    table.next()
    assert (table.where, table.acting) == ((1, "6. Foes move again"), ["Orc"])
    table.tap("Orc", "Full")
    table.next()
    assert (table.where, table.acting) == ((1, "7. Party move again"), ["Ada", "Knight"])
    table.tap("Knight", "Engaged")
    table.tap("Orc", "Engaged")
    table.next()
    assert table.lines == ["Party: Ada may shoot", f"Foes: {ANY}"]
    assert table.may("Mage") == table.may("Knight") == ["Engaged"]
    table.next()
    assert (table.where, table.acting) == ((1, "9. Melee"), ["Knight"])  # The orcs did not charge.

    table.next()
    table.next(1, 4)
    assert table.lines == ["Dice: party 1, foes 4", f"Foes: {ANY}", "Party: Ada may shoot"]
    table.tap("Mage", "Cast…", "Spell, level 7–9")
    titles = []
    for _ in range(5):
        table.next()
        titles.append(table.step.title)
    assert titles == [
        "3. Foes move",
        "4. Party move",
        "5. Missiles and spells",
        "6. Party move again",
        "7. Foes move again",
    ]
    table.tap("Ada", "Engaged")
    table.next()
    assert table.may("Ada") == ["Engaged"]
    table.next()
    assert table.lines == ["Foes: Orc ×4", "Party: Ada, Knight"]

    table.next()
    table.next(2, 1)
    assert table.where == (3, "2. Missiles and spells")
    assert table.says("Mage") == "The spell takes effect now"
    table.next()
    assert table.lines == ["Who: Ada, Knight"]


def test_a_tie_is_rolled_again():
    table = Table("swords", ["Ada"], ["Orc"])
    table.next()
    table.tap(None, "Party d6", 3)
    table.tap(None, "Foes d6", 3)
    assert (table.where, "tie" in table.step.text) == ((1, "1. Initiative"), True)
    table.tap(None, "Party d6", 6)  # The foes' 3 is not kept.
    assert table.where == (1, "1. Initiative")
    table.next(6, 2, 2, 1, 5)
    assert table.lines[0] == "Dice: party 1, foes 5"


def test_any_phase_can_be_jumped_to():
    table = Table("swords", ["Ada"], ["Orc"])
    table.refused("jump", to=1)
    table.next()
    table.do("jump", to=7, dice=[4, 4, 2, 5])
    assert table.where == (1, "7. Foes move again")
    for phase in "918273645":
        table.tap(None, phase)
        assert table.step.title.startswith(f"{phase}. ")
    table.refused("jump", to=10)


def test_a_free_round_is_for_one_side_only():
    table = Table("swords", ["Ada"], ["Orc"])
    table.do("weapon", "Ada", value="sling")
    table.do("weapon", "Orc", value="crossbow")
    table.do("mark", "Orc", mark="unloaded", on=True)
    table.do("surprise")
    table.next(4, 1)
    assert table.step.title == "Foes surprised"
    table.next()
    table.next(1, 6)
    assert table.lines[1:] == ["Foes: surprised", "Party: Ada may shoot"]
    assert table.says("Ada") == "Free round: +2 to hit. Sling"
    table.tap("Orc", "Engaged")
    for _ in range(2, 10):
        assert ("Orc" in table.acting, table.may("Orc")) == (False, ["Engaged"])
        assert "Orc" not in " ".join(table.lines)
        assert table.says("Orc") == "Surprised. Crossbow, unloaded"
        table.next()
    table.next(1, 6)
    assert (table.where[0], table.says("Orc")) == (2, "Crossbow, reloading")


def test_a_scroll_that_spans_three_rounds():
    table = _begun("sling")
    table.tap(None, "8")
    table.tap("Ada", "Cast…", "Scroll, level 7–9")
    _next_round(table)
    assert table.says("Ada") == "Sling. Casting until phase 2 of round 3"
    assert table.may("Ada") == ["Engaged"]
    table.next()
    assert "cannot move" in table.refused("move", "Ada", value="half")
    _next_round(table)
    assert table.lines[1] == "Party: Ada's spell takes effect"
    _next_round(table)
    assert table.may("Ada") == ["Engaged", "Shoot", "Cast…"]


def test_engagement_loses_a_spell_and_damage_does_not():
    table = _begun()
    table.do("full-hp", "Ada", value="30")
    table.tap("Ada", "Cast…", "Spell, level 7–9")
    table.do("damage", "Ada", creature=0, value="3")
    assert table.says("Ada") == "Casting until phase 2 of round 2"
    table.skip(2)
    table.tap("Ada", "Engaged")
    assert table.says("Ada") == "Engaged: the spell is lost"
    _next_round(table)
    assert (table.says("Ada"), table.acting, table.may("Ada")) == ("", [], ["Engaged"])
    table.refused("begin-spell", "Ada", value="spell-1")


def test_engagement_after_the_spell_is_harmless():
    table = _begun()
    table.tap("Ada", "Cast…", "Spell, level 1–2")
    table.skip(2)
    table.tap("Ada", "Engaged")
    assert table.says("Ada") == "Spell cast in phase 2"


def test_a_spell_meant_for_melee_is_exempt():
    table = _begun()
    table.do("mark", "Ada", mark="melee-spell", on=True)
    table.tap("Ada", "Cast…", "Spell, level 3–6")
    table.tap("Ada", "Engaged")
    table.tap(None, "5")
    assert table.says("Ada") == "The spell takes effect now"
    _next_round(table)
    assert "Cast…" in table.may("Ada")


def test_no_spell_after_a_move_until_the_next_round():
    table = _begun()
    table.next()
    table.tap("Ada", "Half")
    table.tap(None, "5")
    assert table.may("Ada") == ["Engaged"]
    _next_round(table)
    assert table.may("Ada") == ["Engaged", "Cast…"]


def test_a_shot_rules_out_moves_until_it_is_taken_back():
    table = _begun("bow")
    table.tap(None, "5")
    table.tap("Ada", "Shoot")
    assert "shot in phase 5" in table.refused("move", "Ada", value="half")
    table.tap("Ada", "Shoot")
    table.tap(None, "7")
    assert table.may("Ada") == ["Engaged", "Half", "Full", "Charge"]


def test_a_heavy_crossbow_shoots_every_other_round():
    table = _begun("heavy-crossbow")
    for _ in range(2):
        assert table.says("Ada") == "Heavy crossbow, loaded"
        table.tap("Ada", "Shoot")
        assert table.says("Ada") == "Heavy crossbow, unloaded"
        _next_round(table)
        assert (table.says("Ada"), table.acting) == ("Heavy crossbow, reloading", [])
        _next_round(table)


def test_a_caster_does_not_reload():
    table = _begun("crossbow")
    table.do("mark", "Ada", mark="unloaded", on=True)
    table.tap("Ada", "Cast…", "Spell, level 3–6")
    assert table.says("Ada") == "Crossbow, unloaded. Casting until phase 5"
    _next_round(table)
    assert "Shoot" not in table.may("Ada")


def test_a_crossbow_shot_before_falling_stays_unloaded():
    table = _begun("crossbow")
    table.tap("Ada", "Shoot")
    table.do("out", "Ada", creature=0, how="down")
    _next_round(table)
    table.do("out", "Ada", creature=0, how="")
    assert (table.says("Ada"), table.acting) == ("Crossbow, reloading", [])
