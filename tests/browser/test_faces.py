"""The faces, which are cut from one picture of the pack."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.playing import SIZES, card, expect_board

INKS = {"black": (35, 35, 43), "red": (184, 35, 47), "blue": (22, 89, 184), "green": (21, 114, 47)}
PACKS = """() => [...document.querySelectorAll(".face")].map((face) =>
    new URL(getComputedStyle(face, "::before").borderImageSource.slice(5, -2)).pathname)"""


def ink_of(page, name):
    colours = Image.open(io.BytesIO(card(page, name).screenshot())).convert("RGB").getcolors(99_999)
    return [
        ink for ink, colour in INKS.items() if any(n > 30 and it == colour for n, it in colours)
    ]


def test_each_suit_is_cut_from_its_own_row(page):
    page.request.post("/preferences", form={"four_colours": "on"})
    page.goto("/monte-carlo/1", wait_until="networkidle")
    inks = [ink_of(page, name) for name in ("AS", "9H", "2D", "7C")]
    assert inks == [["black"], ["red"], ["blue"], ["green"]]


@pytest.mark.parametrize("four_colours", ["off", "on"])
def test_every_pack_that_a_table_shows_was_fetched_with_its_page(page, four_colours):
    page.request.post("/preferences", form={"four_colours": four_colours})
    for slug in ("monte-carlo", "klondike-3", "la-belle-lucie"):
        page.goto(f"/{slug}/1")
        if slug == "klondike-3":
            page.click("#stock")
            expect_board(page, "version", 1)
        shown = set()
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            shown.update(page.evaluate(PACKS))
        links = page.locator("link[rel=preload]").all()
        assert shown == {link.get_attribute("href") for link in links}


def test_a_click_moves_the_card_first_and_a_key_waits_for_nothing(new_page):
    page = new_page(reduced_motion="no-preference")
    page.goto("/klondike/1")
    page.evaluate(
        """() => addEventListener("click", ({ target }) => (window.seen = [
            target.dataset.pile, document.getElementById("cards-left").textContent]))"""
    )
    card(page, "AH").click()
    assert page.evaluate("seen") == ["10", "52 cards left"]
    expect(page.locator("#cards-left")).to_have_text("51 cards left")
    card(page, "AS").press("Enter")
    assert page.evaluate("seen") == ["11", "50 cards left"]
    expect_board(page, "version", 2)
