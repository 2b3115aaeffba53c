"""The round tracker and the roster, played on a phone."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    add,
    choose_sequence,
    go,
    names,
    next_step,
    ready,
    row,
    tap,
    type_in,
    value,
    visit,
)
from tests.building import SUBPATH

KEY = f"tenfoot:{SUBPATH}:play"


@pytest.fixture
def tracker(page):
    visit(page, "play/tracker/")
    return page


def step(page):
    return page.locator(".step")


def key(page, label, face):
    tap(row(page, label), str(face))


def import_file(page, content):
    page.get_by_label("Import").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": content}
    )


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def test_an_odnd_round_with_oil_on_a_caster(tracker):
    add(tracker, "Aria", "Orc x2")
    next_step(tracker)
    tap(row(tracker, "Aria"), "Cast")
    tap(row(tracker, "Aria"), "Burn")
    next_step(tracker, 3)
    key(tracker, "Fire on Aria", 5)
    expect(step(tracker)).to_contain_text("5 damage, burns on")
    expect(row(tracker, "Aria")).to_contain_text("spell is lost")
    tap(tracker, "Undo")
    expect(row(tracker, "Aria")).to_contain_text("Casting")


def test_a_swords_and_spells_tie_and_a_jump(tracker):
    add(tracker, "Aria", "Orc x2")
    choose_sequence(tracker, "swords")
    next_step(tracker)
    key(tracker, "Party d6", 3)
    key(tracker, "Foes d6", 3)
    expect(step(tracker)).to_contain_text("roll again")
    key(tracker, "Party d6", 1)
    key(tracker, "Foes d6", 6)
    row(tracker, "Aria").get_by_label("Cast").select_option("spell-3")
    key(tracker, "Jump to", 4)
    expect(step(tracker).locator("h2")).to_have_text("4. Party move")
    next_step(tracker)
    expect(row(tracker, "Aria")).to_contain_text("takes effect now")


def test_an_adnd_group_round_fits_one_screen_and_losses_offer_morale(tracker):
    add(tracker, "Aria", "Orc x8")
    choose_sequence(tracker, "adnd-group")
    next_step(tracker)
    key(tracker, "Party d6", 5)
    key(tracker, "Foes d6", 2)
    expect(step(tracker)).to_contain_text("Party first")
    expect(step(tracker)).to_be_in_viewport(ratio=1)
    tap(row(tracker, "Orc"), "Down")
    expect(tracker.locator(".offer")).to_have_count(0)
    tap(row(tracker, "Orc"), "Down")
    type_in(tracker.locator(".offer"), "d100", "16")
    tracker.locator(".offer").get_by_role("link", name="Falls back").click()
    expect(value(tracker, "roll_modifier")).to_have_text("+35")  # A quarter, two dead, none slain.


def test_adnd_individual_segments_and_hold(tracker):
    add(tracker, "Aria", "Orc x2")
    choose_sequence(tracker, "adnd-individual")
    next_step(tracker)
    key(tracker, "d10 for Aria", 2)
    key(tracker, "d10 for Orc ×2", 7)
    expect(step(tracker).locator("h2")).to_have_text("Segment 2")
    row(tracker, "Aria").get_by_label("Hold").select_option("9")
    next_step(tracker, 2)
    expect(step(tracker).locator("h2")).to_have_text("Segment 9")


def test_damage_is_taken_once_and_refused_text_stays(tracker):
    add(tracker, "Ogre")
    tap(tracker, "Edit Ogre")
    type_in(tracker, "Full HP", "20")
    type_in(tracker, "Hit for", "3")
    type_in(tracker, "Hit for", "3")
    tap(tracker, "Done with Ogre")
    expect(tracker.get_by_label("HP", exact=True)).to_have_value("14")
    type_in(tracker, "Hit for", "3x")
    expect(tracker.get_by_label("Hit for")).to_have_value("3x")
    expect(tracker.get_by_label("Hit for")).to_have_attribute("aria-invalid", "true")
    expect(tracker.locator("[data-refusal]")).to_contain_text("Damage")
    add(tracker, "Rat x501")
    expect(tracker.locator("[data-refusal]")).to_contain_text("500")
    expect(tracker.get_by_label("Name", exact=True)).to_have_value("Rat x501")


def test_the_roster_scores_warns_checks_and_joins(page):
    visit(page, "play/retainers/")
    add(page, "Hob", "Wat")
    type_in(page, "Liege's Charisma", "3")
    for name in ("Hob", "Wat"):
        tap(page, f"Edit {name}")
        page.get_by_label("Joined as").select_option("henchman")
    expect(row(page, "Wat")).to_contain_text("Loyalty 25 disloyal Morale 0")
    expect(page.locator(".bar")).to_contain_text("Too many henchmen")
    tap(row(page, "Hob"), "Check morale")
    expect(row(page, "Hob")).to_contain_text("Last morale roll")
    tap(page, "All join the fight")
    page.get_by_role("link", name="To the fight").click()
    expect(page.locator("[data-tool=tracker] .row bdi")).to_have_text(["Hob", "Wat"])


def test_a_name_added_before_python_is_ready_and_the_fight_outlive_the_tab(page, host):
    host.latency = 0.2
    page.goto("play/tracker/", wait_until="domcontentloaded")
    add(page, "Aria")
    host.latency = 0
    next_step(page, 2)
    reopened = page.context.new_page()
    page.close()
    visit(reopened, "play/tracker/")
    expect(step(reopened).locator("h2")).to_have_text("Attack")
    tap(reopened, "Undo")
    expect(step(reopened).locator("h2")).to_have_text("Declaration")


def test_two_tabs_at_once_lose_nothing(tracker):
    other = tracker.context.new_page()
    visit(other, "play/tracker/")
    for tab, letter in ((tracker, "A"), (other, "B")):
        tab.evaluate(
            """(letter) => setTimeout(() => { for (let n = 0; n < 20; n++) {
                document.querySelector(".adder [name=name]").value = letter + n;
                document.querySelector(".adder").requestSubmit();
            } }, 500 - Date.now() % 500)""",
            letter,
        )
    for tab in (tracker, other):
        expect(names(tab)).to_have_count(40)


def test_names_stay_text_through_export_and_import(tracker):
    given = ["<img src=x onerror=alert(1)>", 'O\'Neil "&amp;"', "ゴブリン🗡", "عفريت"]
    add(tracker, *given)
    exported = downloaded(tracker, "Export")
    add(tracker, "Latecomer")
    import_file(tracker, exported.decode().replace("\n", "\r\n").encode("utf-16"))
    expect(names(tracker)).to_have_text(given)
    expect(tracker.locator(".tool img")).to_have_count(0)
    tap(tracker, "Undo")
    expect(names(tracker)).to_have_text([*given, "Latecomer"])
    for content, cause in (
        (b"name,hp", "not JSON"),
        (b"", "empty"),
        (b" " * 5_000_001, "5 MB"),
        (b"[" * 100_000, "nest"),
    ):
        import_file(tracker, content)
        expect(tracker.locator("[data-refusal]")).to_contain_text(cause)
        ready(tracker)
        expect(names(tracker)).to_have_count(5)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [('{"format":"tenfoot","vers', "cut short"), ('{"format":"tenfoot","version":99}', "newer")],
)
def test_data_that_cannot_be_opened_is_kept_and_play_goes_on(page, stored, cause):
    visit(page, "")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
    go(page, "play/tracker/")
    expect(page.locator("[data-part=kept]")).to_contain_text(cause)
    add(page, "Aria")
    visit(page, "play/tracker/")
    expect(names(page)).to_have_text(["Aria"])
    assert page.evaluate(f"localStorage.getItem({json.dumps(KEY)})") == stored
    assert downloaded(page, "Download it") == stored.encode()


def test_it_asks_for_lasting_storage_and_can_keep_the_screen_on(page):
    page.add_init_script("""window.asked = [];
        navigator.storage.persist = async () => asked.push("persist");
        navigator.wakeLock.request = async (kind) => {
            asked.push(kind);
            return { release: async () => asked.push("release") };
        };""")
    visit(page, "play/tracker/")
    add(page, "Aria")
    page.get_by_label("Keep screen on").check()
    go(page, "glossary/")
    assert page.evaluate("asked") == ["persist", "screen", "release"]


def test_a_calculator_never_loads_the_tools(page, host):
    visit(page, "adnd/to-hit/")
    assert [path for path, _ in host.log if "tool" in path or "morphdom" in path] == []


def test_a_tap_that_leaves_a_box_neither_hides_its_refusal_nor_revives_the_dead(tracker):
    add(tracker, "Ogre")
    tap(tracker, "Edit Ogre")
    type_in(tracker, "Full HP", "10")
    tracker.get_by_label("Hit for").fill("3+2")
    tracker.locator("button.next").tap()
    expect(step(tracker)).to_contain_text("Declaration")
    expect(tracker.locator("[data-refusal]")).to_contain_text("3+2")
    expect(tracker.get_by_label("Hit for")).to_have_value("3+2")
    tracker.get_by_label("Hit for").fill("12")
    tracker.get_by_role("button", name="Down").tap()
    ready(tracker)
    expect(tracker.get_by_role("button", name="Down")).to_have_attribute("aria-pressed", "true")
    expect(tracker.locator("[data-refusal]")).to_be_empty()


def test_undo_says_when_it_would_change_the_other_tool(page):
    visit(page, "play/retainers/")
    add(page, "Hob")
    go(page, "play/tracker/")
    expect(page.locator("button.undo")).to_have_text("Undo in roster")
