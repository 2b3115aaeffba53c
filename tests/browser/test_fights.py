"""Fights in the round tracker, played on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    add,
    choose_sequence,
    fill_sheet,
    go,
    hit_points,
    names,
    next_step,
    press,
    ready,
    row,
    select,
    tap,
    type_in,
    value,
    visit,
)

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => taps++, true)"


@pytest.fixture
def tracker(page):
    visit(page, "play/tracker/")
    return page


def step(page):
    return page.locator(".step")


def panel(page):
    return page.locator(".panel")


def key(page, label, face):
    tap(row(page, label), str(face))


def muster(page, party, foes, sequence="odnd"):
    choose_sequence(page, sequence)
    add(page, *party)
    add(page, *foes, side="foe")


@pytest.mark.main_job
def test_six_orcs_attack_three_characters_and_then_again(tracker):
    party = {"Fighter": "2", "Cleric": "4", "Thief": "7"}
    muster(tracker, party, ["Orc x6"], "adnd-group")
    for name, ac in party.items():
        fill_sheet(tracker, name, {"Armour class": ac, "Full HP": "90"})
    fill_sheet(tracker, "Orc", {"Hit dice": "1", "Attacks": "axe 1-8"})
    next_step(tracker)
    key(tracker, "Party d6", 1)
    key(tracker, "Foes d6", 6)
    tracker.evaluate(COUNT_TAPS)
    tap(tracker, "Attack")
    for name, ac in party.items():
        select(tracker, name)
        expect(panel(tracker)).to_contain_text(f"Needs {19 - int(ac)}+")
        expect(row(tracker, name)).to_be_in_viewport()
        press(tracker, "Roll")
        d20s, dice = (
            list(map(int, tracker.locator(f"[name={box}]").input_value().split()))
            for box in ("roll", "damage")
        )
        assert (len(d20s), len(dice)) == (2, sum(each >= 19 - int(ac) for each in d20s))
        press(tracker, "Apply")
        expect(hit_points(tracker, name)).to_have_text(str(90 - sum(dice)))
    assert tracker.evaluate("taps") == 10
    expect(panel(tracker)).to_have_count(0)

    tracker.evaluate("taps = 0")
    select(tracker, "Orc")
    tap(tracker, "Roll at Thief")
    press(tracker, "Apply")
    assert tracker.evaluate("taps") == 3
    tap(tracker, "Log")
    expect(tracker.locator(".log li", has_text="Orc ×2 → Thief")).to_have_count(2)


@pytest.mark.main_job
def test_missing_figures_typed_dice_a_reload_and_undo(tracker):
    muster(tracker, ["Aria"], ["Ogre"])
    next_step(tracker, 2)
    select(tracker, "Aria")
    tap(tracker, "Attack")
    select(tracker, "Ogre")
    for label, text in {"Class and level": "F4", "Armour class": "5", "Full HP": "19"}.items():
        type_in(panel(tracker), label, text)
    expect(panel(tracker)).to_contain_text("Needs 12+")
    tap(tracker, "Charging +2")
    tracker.locator("[name=roll]").press_sequentially("25")
    expect(tracker.locator("[name=roll]")).to_have_attribute("aria-invalid", "true")
    press(tracker, "Apply")
    expect(tracker.locator("[data-refusal]")).to_contain_text("1 to 20")
    tracker.locator("[name=roll]").fill("10")
    ready(tracker)
    tracker.reload()
    expect(panel(tracker)).to_contain_text("10: hit")
    tracker.locator("[name=damage]").fill("6")
    press(tracker, "Apply")
    expect(hit_points(tracker, "Ogre")).to_have_text("13")
    expect(
        row(tracker, "Ogre").get_by_role("button", name="Counterattack", exact=True)
    ).to_be_visible()
    tap(tracker, "Undo")
    expect(row(tracker, "Ogre")).to_contain_text("AC 5 19/19")
    expect(panel(tracker)).to_have_count(0)


@pytest.mark.main_job
def test_sixteen_creatures_fit_a_phone_and_stand_side_by_side_on_a_tablet(tracker):
    muster(tracker, [f"Character {n}" for n in range(7)], ["Orc x8", "Ogre"], "adnd-group")
    fill_sheet(tracker, "Orc", {"Armour class": "6", "Full HP": "7,5,4,2,8,3,6,1"})
    next_step(tracker)
    assert tracker.locator(".sides").bounding_box()["height"] <= 540
    tracker.set_viewport_size({"width": 768, "height": 1024})
    first, foes = (row(tracker, name).bounding_box() for name in ("Character 0", "Orc"))
    assert (foes["y"], foes["x"] > first["x"] + first["width"]) == (first["y"], True)


def test_called_damage_is_row_number_done(tracker):
    muster(tracker, ["Aria"], ["Orc x3"])
    fill_sheet(tracker, "Orc", {"Full HP": "7 5 4"})
    fill_sheet(tracker, "Aria", {"Full HP": "9"})
    next_step(tracker)
    for place, calls in ((1, ("3", "3")), (0, ("-2", "+1"))):
        hit_points(tracker, "Orc").nth(place).tap()
        for call in calls:
            ready(tracker)
            tracker.keyboard.type(call + "\n")
    expect(hit_points(tracker, "Orc")).to_have_text(["6", "−1", "4"])
    select(tracker, "Aria")  # By the name, and then straight to the keys.
    tracker.keyboard.type("4\n")
    expect(hit_points(tracker, "Aria")).to_have_text("5")
    next_step(tracker)
    expect(hit_points(tracker, "Orc").nth(1)).to_be_hidden()
    tap(tracker, "1 out")
    expect(hit_points(tracker, "Orc").nth(1)).to_be_visible()


def test_an_odnd_round_with_oil_on_a_caster(tracker):
    muster(tracker, ["Aria"], ["Orc x2"])
    next_step(tracker)
    select(tracker, "Aria")
    tap(tracker, "Cast")
    tap(tracker, "Burning")
    next_step(tracker, 3)
    key(tracker, "Fire on Aria", 5)
    expect(step(tracker)).to_contain_text("5 damage, burns on")
    expect(row(tracker, "Aria")).to_contain_text("spell lost")
    tap(tracker, "Undo")
    expect(row(tracker, "Aria")).to_contain_text("casting")


def test_a_swords_and_spells_tie_and_a_jump(tracker):
    muster(tracker, ["Aria"], ["Orc x2"], "swords")
    next_step(tracker)
    key(tracker, "Party d6", 3)
    key(tracker, "Foes d6", 3)
    expect(step(tracker)).to_contain_text("roll again")
    key(tracker, "Party d6", 1)
    key(tracker, "Foes d6", 6)
    select(tracker, "Aria")
    tracker.get_by_label("Cast").select_option("spell-3")
    tracker.get_by_label("Jump to").select_option("4")
    expect(step(tracker).locator("h2")).to_have_text("4. Party move")
    next_step(tracker)
    expect(row(tracker, "Aria")).to_contain_text("takes effect now")
    press(tracker, "To melee")
    expect(step(tracker).locator("h2")).to_have_text("9. Melee")


def test_a_morale_check_comes_due_without_moving_anything_and_is_applied_in_one_tap(tracker):
    muster(tracker, ["Aria"], ["Orc x8"], "adnd-group")
    next_step(tracker)
    key(tracker, "Party d6", 5)
    key(tracker, "Foes d6", 2)
    expect(step(tracker)).to_contain_text("Party first")
    expect(step(tracker)).to_be_in_viewport(ratio=1)
    select(tracker, "Orc")
    tap(tracker, "One down")
    expect(tracker.locator(".due")).to_have_count(0)
    down = tracker.get_by_role("button", name="One down")
    before = down.bounding_box(), tracker.locator("button.next").bounding_box()
    tap(tracker, "One down")
    assert (down.bounding_box(), tracker.locator("button.next").bounding_box()) == before
    tracker.locator(".due").click()
    expect(panel(tracker)).to_contain_text(
        "must roll 15 or less"
    )  # A quarter, two dead, none slain.
    type_in(panel(tracker), "d100", "16")
    panel(tracker).get_by_role("link", name="Falls back").click()
    expect(value(tracker, "roll_modifier")).to_have_text("+35")
    go(tracker, "play/tracker/")
    tracker.locator(".due").click()
    press(tracker, "Apply")
    expect(row(tracker, "Orc")).to_contain_text("falling back")


def test_adnd_individual_segments_and_hold(tracker):
    muster(tracker, ["Aria"], ["Orc x2"], "adnd-individual")
    fill_sheet(tracker, "Aria", {"Initiative d10": "2"})
    next_step(tracker)
    key(tracker, "d10 for Orc ×2", 7)
    expect(step(tracker).locator("h2")).to_have_text("Segment 2")
    row(tracker, "Aria").get_by_label("Hold").select_option("9")
    next_step(tracker, 2)
    expect(step(tracker).locator("h2")).to_have_text("Segment 9")


def test_dexterity_is_typed_down_the_list(tracker):
    party = ["Ada", "Bran", "Cuth", "Dot", "Eve"]
    add(tracker, *party)
    next_step(tracker)
    tracker.get_by_label("Dex: Ada").focus()
    for score, leave in (
        ("9", "Tab"),
        ("18", "Enter"),
        ("12", "Tab"),
        ("7", "Tab"),
        ("15", "Enter"),
    ):
        tracker.keyboard.type(score)
        tracker.keyboard.press(leave)
    expect(step(tracker)).to_contain_text("Bran (18) › Eve (15) › Cuth (12) › Ada (9) › Dot (7)")
    expect(tracker.get_by_label("Dex: Eve")).to_be_focused()
    expect(names(tracker)).to_have_text(party)


def test_the_side_shown_is_the_side_joined(tracker):
    add(tracker, "Men-at-arms x5", "Aria")
    expect(tracker.locator("#side-party bdi")).to_have_text(["Men-at-arms", "Aria"])
    add(tracker, "Orc", "Orc", side="foe")
    expect(tracker.locator("#side-foe bdi")).to_have_text(["Orc", "Orc 2"])


def test_refused_text_stays_through_a_tap_that_leaves_its_box(tracker):
    add(tracker, "Ogre")
    fill_sheet(tracker, "Ogre", {"Full HP": "10"})
    next_step(tracker)
    select(tracker, "Ogre")
    damage, refusal = tracker.get_by_label("Damage"), tracker.locator("[data-refusal]")
    damage.fill("3+2")
    tracker.get_by_role("button", name="Prone").tap()
    expect(row(tracker, "Ogre")).to_contain_text("prone")
    expect(refusal).to_contain_text("Damage: “3+2”")
    expect(damage).to_have_value("3+2")
    expect(damage).to_have_attribute("aria-invalid", "true")
    damage.fill("12")
    tracker.get_by_role("button", name="Down", exact=True).click()
    ready(tracker)
    expect(tracker.get_by_role("button", name="Down", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(refusal).to_be_empty()
    add(tracker, "Rat x501")
    expect(refusal).to_contain_text("500")
    expect(tracker.get_by_label("Name", exact=True)).to_have_value("Rat x501")


def test_damage_that_is_refused_as_next_is_tapped_is_still_shown(tracker):
    add(tracker, "Ogre")
    next_step(tracker)
    select(tracker, "Ogre")
    tracker.get_by_label("Damage").fill("3+2")
    tracker.locator("button.next").tap()
    expect(step(tracker)).to_contain_text("Attack")
    expect(tracker.locator("[data-refusal]")).to_contain_text("3+2")


def test_a_bounce_on_apply_does_not_press_next(tracker):
    muster(tracker, ["Aria"], ["Orc"])
    fill_sheet(tracker, "Aria", {"Combat bonus": "0"})
    fill_sheet(tracker, "Orc", {"Armour class": "6"})
    next_step(tracker)
    select(tracker, "Aria")
    tap(tracker, "Attack")
    select(tracker, "Orc")
    press(tracker, "Roll")
    tracker.get_by_role("button", name="Apply").hover()
    for count in (1, 2):
        tracker.mouse.down(click_count=count)
        tracker.mouse.up(click_count=count)
        ready(tracker)
    expect(panel(tracker)).to_have_count(0)
    expect(step(tracker).locator("h2")).to_have_text("Declaration")


def test_a_die_typed_before_a_tap_on_roll_is_the_roll(tracker):
    muster(tracker, ["Ada"], ["Orc x4"], "adnd-group")
    tap(tracker, "Reaction")
    panel(tracker).get_by_label("d100").fill("97")
    tap(tracker, "Roll")
    expect(panel(tracker)).to_contain_text("rolled 97")
    tap(tracker, "Done")
    tap(tracker.locator(".side.foe"), "Morale")
    panel(tracker).get_by_label("d100").fill("12")
    tap(tracker, "Roll")
    expect(panel(tracker)).to_contain_text("rolled 12")
    expect(tracker.locator("[data-refusal]")).to_be_empty()


def test_a_half_typed_name_outlasts_a_look_at_the_rules(tracker):
    tracker.get_by_label("Name").fill("8 orcs AC 6")
    go(tracker, "odnd/")
    go(tracker, "play/tracker/")
    expect(tracker.get_by_label("Name")).to_have_value("8 orcs AC 6")
