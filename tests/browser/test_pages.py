"""Search, the launcher and paper."""

import io
import unicodedata

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.answers import CASES
from tests.browser.driving import visit

WORDS = {
    "to hit": ("odnd/attacks/", "adnd/to-hit/"),
    "THACO": ("adnd/to-hit/",),
    "armor": ("odnd/attacks/", "adnd/to-hit/"),
    "armour": ("odnd/attacks/", "adnd/to-hit/"),
    "hireling": ("adnd/loyalty/",),
    "molotov": ("odnd/oil/",),
    "wrestle": ("odnd/grapple/",),
    "backstab": ("odnd/attacks/",),
}


def test_players_words_find_the_right_page_in_the_top_three(page, url):
    visit(page, "")
    page.locator("header > nav > label[for=__search]").click()
    results = page.locator(".md-search-result__item > a")
    for word, pages in WORDS.items():
        page.locator("[name=query]").fill("")
        page.keyboard.press("Backspace")
        expect(results).to_have_count(0)
        page.keyboard.insert_text(word)
        page.keyboard.press("End")
        expect(results.first).to_be_visible()
        found = [
            link.get_attribute("href").removeprefix(url).split("#")[0] for link in results.all()
        ]
        assert set(pages) <= set(found[:3]), word


def test_home_has_every_calculator_one_tap_away(page, url):
    visit(page, "")
    tiles = page.locator(".launcher .tiles a").evaluate_all(
        "(links) => links.map(({ href }) => href)"
    )
    assert {url + address for address, _, _ in CASES.values()} <= set(tiles)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("rule_set", ["odnd", "swords", "adnd"])
def test_a_referees_screen_prints_on_two_sides(page, rule_set, paper):
    visit(page, f"{rule_set}/screen/")
    captions = page.locator(".screen figcaption").evaluate_all(
        "(all) => all.map((each) => each.firstChild.data)"
    )
    sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    assert len(sheets) <= 2
    assert all(sheet.extract_text().strip() for sheet in sheets)
    printed = "".join("".join(sheet.extract_text().split()) for sheet in sheets)
    printed = unicodedata.normalize("NFKC", printed)  # Ligatures.
    assert [title for title in captions if "".join(title.split()) not in printed] == []
