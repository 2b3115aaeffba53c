"""What a form keeps, and for how long: the character, the encounter, or this roll alone."""

import json

from playwright.sync_api import expect

from tests.browser.driving import enter, go, headline, ready, tap, value, visit
from tests.building import SUBPATH


def box(page, name):
    return page.locator(f"form.calc [name={name}]")


def follow(page, label, calculator):
    page.get_by_role("link", name=label).first.click()
    expect(page.locator(f"[data-calculator='{calculator}'][data-state=ready]")).to_be_visible()


def test_a_fire_is_kept_round_by_round_until_it_is_over(page):
    visit(page, "odnd/oil/")
    enter(page, burn="5")
    go(page, "glossary/")
    go(page, "odnd/oil/")
    box(page, "burn").focus()
    page.keyboard.type("6")
    expect(headline(page)).to_have_text("5 damage · fire out")

    enter(page, burn="5 4")
    follow(page, "The target drops and rolls", "odnd.oil")
    page.reload()
    ready(page)
    box(page, "burn").focus()
    page.keyboard.type("2")
    expect(headline(page)).to_have_text("11 damage · still burning")

    enter(page, flask_roll="2")
    expect(headline(page)).to_have_text("Flask misses")
    for name in ("burn", "drop_from"):
        expect(box(page, name)).to_have_value("")


def test_free_segments_are_for_the_first_round_only(page):
    visit(page, "adnd/surprise/")
    enter(page, party_roll="5", foe_roll="2")
    follow(page, "Group initiative", "adnd.initiative")
    page.reload()
    tap(page, "Roll")
    expect(page.locator(".then")).to_contain_text("Party: 2 free segments")
    expect(box(page, "free_segments")).to_be_visible()
    tap(page, "Roll")
    expect(page.locator(".then")).not_to_contain_text("free segment")


def test_a_situation_joins_the_players_own_fighter_and_goes_with_its_roll(page):
    visit(page, "odnd/attacks/")
    enter(page, attacker="fighter", level="7")
    go(page, "odnd/surprise/")
    follow(page, "Attack with surprise", "odnd.to-hit")
    expect(value(page, "needs")).to_have_text("3")  # 19 − 9 − 5 − 2
    enter(page, roll="12")
    for next_attack in (
        lambda: enter(page, roll="7"),
        lambda: tap(page, "Roll"),
        lambda: (go(page, "glossary/"), go(page, "odnd/attacks/")),
    ):
        ready(page)
        go(page, "odnd/parry/?calc=odnd.parry&attacker_heavier=1&roll=1")
        follow(page, "Roll the counterattack", "odnd.to-hit")
        expect(box(page, "counter")).to_be_visible()
        box(page, "roll").press_sequentially("15", delay=150)
        expect(value(page, "needs")).to_have_text("2")
        ready(page)
        next_attack()
        expect(value(page, "needs")).to_have_text("5")


def test_an_example_never_replaces_what_was_typed(page):
    visit(page, "adnd/loyalty/")
    enter(page, charisma="16", liege="present", roll="80")
    page.get_by_role("link", name="Try it").first.click()
    expect(page.locator("[data-notice]")).to_contain_text("a link's")
    enter(page, charisma="3", liege="dead")
    page.go_back()
    expect(value(page, "loyalty")).to_have_text("85")
    expect(box(page, "roll")).to_have_value("80")
    page.reload()
    expect(value(page, "loyalty")).to_have_text("85")

    visit(page, "adnd/loyalty/?calc=adnd.loyalty&charisma=9")
    enter(page, charisma="4")
    page.get_by_role("link", name="Back to your own").click()
    expect(value(page, "loyalty")).to_have_text("85")


def test_roll_leaves_a_typed_die_alone_in_a_later_encounter_too(page):
    visit(page, "odnd/surprise/")
    for die in "5", "2", "6":
        enter(page, party_roll=die)
        tap(page, "Roll")
        expect(box(page, "party_roll")).to_have_value(die)
        expect(box(page, "foe_roll")).not_to_have_value("")


def test_one_d20_after_a_volley_is_used(page):
    visit(page, "adnd/to-hit/")
    enter(page, count="12")
    tap(page, "Roll")
    expect(page.locator("[data-part=leading] li")).to_have_count(12)
    enter(page, roll="15")
    expect(headline(page)).to_have_text("Hits with 15")


def test_what_was_typed_over_a_link_outlasts_a_rule_and_a_reload(page):
    visit(page, "adnd/to-hit/?calc=adnd.to-hit&ac=3")
    enter(page, ac="7")
    page.locator("article p a[href*='#tables']").first.click()
    page.reload()
    expect(value(page, "needs")).to_have_text("13")


def test_the_encounter_lasts_an_evening_and_the_character_for_good(page):
    visit(page, "adnd/to-hit/")
    enter(page, thac0="15", ac="3")
    ready(page)
    key = json.dumps(f"tenfoot:{SUBPATH}:progress:adnd.to-hit")
    page.evaluate(
        f"localStorage[{key}] = JSON.stringify({{ ...JSON.parse(localStorage[{key}]), at: 0 }})"
    )
    page.reload()
    expect(value(page, "needs")).to_have_text("5")


def test_the_form_offers_one_of_two_opposites(page):
    visit(page, "adnd/morale/")
    enter(page, inflicting="1", taking="1")
    expect(box(page, "inflicting")).not_to_be_checked()
    expect(value(page, "roll_modifier")).to_have_text("+10")


def test_a_roll_outlasts_a_search_that_ends_on_the_same_page(page):
    visit(page, "odnd/attacks/")
    tap(page, "Roll")
    rolled = box(page, "roll").input_value()
    page.keyboard.press("Control+k")
    page.keyboard.type("natural twenty")
    page.locator("[data-search-result][href*='#natural-20']").click()
    expect(page.locator("#natural-20")).to_be_in_viewport()
    ready(page)
    assert rolled
    expect(box(page, "roll")).to_have_value(rolled)
