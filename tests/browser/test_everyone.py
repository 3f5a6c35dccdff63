"""Keyboards, small screens and axe-core."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    SIZES,
    card,
    click_move,
    expect_board,
    misfits,
    store_moves,
    violations,
)
from tests.browser.tours import asking_for_more, talking, with_a_record
from tests.lines import LOSSES, WINS

FOCUSED_CELL = "Number(document.activeElement.dataset.cell)"
FRAME = """["cards", "stock", "moves"].map(
    (id) => document.getElementById(id).getBoundingClientRect().toJSON())"""


@pytest.mark.slow
@pytest.mark.lively
def test_a_win_by_keyboard_alone(page):
    deal, line = WINS[0]
    page.goto(f"/monte-carlo/{deal}")
    page.keyboard.press("ArrowDown")
    for version, move in enumerate(line, 1):
        for name in [] if move == "stock" else move.split("-"):
            target = int(card(page, name).get_attribute("data-cell"))
            for _ in range(25):
                if (cell := page.evaluate(FOCUSED_CELL)) == target:
                    break
                page.keyboard.press("ArrowRight" if cell < target else "ArrowLeft")
            page.keyboard.press("Enter")
        if move == "stock":
            page.keyboard.press("s")
        expect_board(page, "version", version)
    expect(page.locator("#announcer")).to_contain_text("You won")
    expect(page.locator("#ending h2")).to_be_focused()


def test_arrows_undo_and_the_list_of_keys(page):
    page.goto("/monte-carlo/1")
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Seven of hearts, row 2, column 1")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Removed the seven of clubs and the seven")
    page.keyboard.press("Control+z")
    expect(card(page, "7H")).to_be_visible()
    page.keyboard.press("?")
    expect(page.locator("#keys")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_table_fits_and_nothing_shifts(new_page, size):
    page = new_page(size)
    deal, line = LOSSES[0]
    page.goto(f"/monte-carlo/{deal}")
    assert misfits(page) == []
    before = page.evaluate(FRAME)
    for version, move in enumerate(line, 1):
        click_move(page, move)
        expect_board(page, "version", version)
        # At the end, the cards make room for the result.
        first = 1 if version == len(line) else 0
        assert page.evaluate(FRAME)[first:] == before[first:]
    assert misfits(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(new_page, theme):
    page = new_page(SIZES[theme == "dark"], color_scheme=theme, reduced_motion="reduce")
    deal, line = LOSSES[0]
    store_moves(page, deal, line)
    challenge = page.request.post(f"/monte-carlo/{deal}/challenge").url
    for path in (
        f"/monte-carlo/{deal}",
        "/monte-carlo/rules",
        "/thirteens/rules",
        "/stats",
        "/preferences",
        "/nestor/rules",
        "/simple-pairs/rules",
        "/games",
        "/today",
        "/milestones",
        "/challenges",
        challenge,
        f"{challenge}/options",
        "/history",
        "/record",
        "/privacy",
        "/private-link-do-not-share",
        "/stats?game=spanish-monte",
        "/spanish-monte",
        "/spanish-monte/rules",
        "/monte-carlo/calendar",
        "/monte-carlo/10/verdict",
        f"/monte-carlo/{deal}/review",
        "/monte-carlo/nonsense",
        "/thirteens/1",
    ):
        page.goto(path)
        assert violations(page) == [], path
    page.click("text=Menu")
    assert violations(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-GB", "es-MX"])
def test_axe_finds_nothing_in_what_the_table_says_or_has_a_level_down(new_page, locale):
    size, theme = (SIZES[0], "light") if locale == "en-GB" else (SIZES[1], "dark")
    page = with_a_record(new_page(size, locale=locale, color_scheme=theme))
    found = {
        name: violations(page) for tour in (talking, asking_for_more) for name in tour(page, None)
    }
    assert {name: faults for name, faults in found.items() if faults} == {}
