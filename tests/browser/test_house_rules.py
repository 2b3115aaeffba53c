"""A site built with house rules, as its players meet it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driving import add, choose_sequence, enter, next_step, ready, tap, value, visit
from tests.building import SUBPATH

NAME = "Thursday <b>& co"


@pytest.fixture
def ruled(host, house_ruled_site, page):
    host.reset({SUBPATH: house_ruled_site})
    return page


def test_the_site_and_the_app_take_the_name(ruled, house_ruled_site, site):
    visit(ruled, "")
    expect(ruled).to_have_title(NAME)
    expect(ruled.locator("h1")).to_have_text(NAME)
    ruled.get_by_role("link", name="Our house rules").click()
    expect(ruled.locator("#odnd-to-hit-rear > *")).to_have_text(["To hit: From behind", "+7", "+2"])
    for folder, name in ((house_ruled_site, NAME), (site, "Tenfoot")):
        assert json.loads((folder / "manifest.webmanifest").read_bytes())["name"] == name
    assert not (site / "house-rules").exists()


def test_a_change_is_marked_and_leads_to_the_sources_value(ruled):
    visit(ruled, "odnd/attacks/")
    ruled.get_by_label("From behind +7‡").check()
    ruled.get_by_label("Higher <i>ground +1‡").check()
    expect(value(ruled, "needs")).to_have_text(str(19 - 9 - 7 - 1))
    sentence = ruled.locator("#from-behind + p")
    expect(sentence.locator(".badge")).to_have_text("House rule")
    sentence.get_by_role("link", name="+7‡").click()
    expect(ruled.locator("#odnd-to-hit-rear")).to_be_in_viewport()
    visit(ruled, "?q=bonus from behind")
    expect(ruled.locator("[data-search-result]").first).to_contain_text("+7‡")


def test_a_switch_that_starts_on_can_be_turned_off_for_good(ruled):
    visit(ruled, "adnd/to-hit/")
    enter(ruled, attacker="fighter", level="2", ac="-3")  # THAC0 20 by the DMG.
    expect(value(ruled, "needs")).to_have_text("20")
    ruled.get_by_text("Which book").click()
    ruled.locator("[name=repeating_20s]").uncheck()
    expect(value(ruled, "needs")).to_have_text("23")
    ruled.reload()
    ready(ruled)
    expect(value(ruled, "needs")).to_have_text("23")
    tap(ruled, "Reset")
    expect(ruled.locator("[name=repeating_20s]")).to_be_checked()


def test_a_fight_outlasts_a_shorter_round(host, house_ruled_site, page):
    visit(page, "play/tracker/")
    choose_sequence(page, "adnd-individual")
    add(page, "Ada")
    next_step(page)
    tap(page.locator(".keypad"), "9")
    host.reset({SUBPATH: house_ruled_site})
    visit(page, "play/tracker/?again")
    expect(page.locator(".step h2")).to_have_text("End of the round")
    expect(page.locator("[data-part=kept]")).to_contain_text("Ada: initiative 9 is now 6.")
