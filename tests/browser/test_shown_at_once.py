"""What the table shows before the server has answered."""

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from tests.browser.playing import (
    card,
    click_move,
    expect_board,
    showing,
    store_moves,
    stored_log,
)
from tests.lines import LOSSES, PAIRING_GAMES, WINS, eager_deals

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


def layout(page):
    return showing(page).evaluate_all(
        """(cards) => Object.fromEntries(
            cards.map((card) => [card.dataset.card, card.getBoundingClientRect().toJSON()]))"""
    )


@pytest.mark.slow
@pytest.mark.parametrize("slug", PAIRING_GAMES)
def test_undo_and_redo_show_at_once_and_all_count(page, slug):
    ((deal, line),) = eager_deals(GAMES[slug], "won", 1)
    layouts = []
    for move in [*line[:7], None]:
        page.goto(f"/{slug}/{deal}")
        layouts.append(layout(page))
        store_moves(page, deal, filter(None, [move]), slug)
    store_moves(page, deal, ["undo"], slug)
    page.reload(wait_until="networkidle")
    page.context.set_offline(True)
    for step in (5, 4, 3, 2, 1, 0):
        click_move(page, "undo")
        assert layout(page) == layouts[step]
    expect(page.locator("[data-move=undo]")).to_be_disabled()
    for step in (1, 2, 3):
        click_move(page, "redo")
        assert layout(page) == layouts[step]
    page.context.set_offline(False)
    expect_board(page, "version", 8 + 6 + 3)
    assert layout(page) == layouts[3]


def test_cards_that_an_undo_brings_back_can_be_played_at_once(page):
    deal, line = LOSSES[0]
    store_moves(page, deal, line)
    last = max(index for index, move in enumerate(line) if move != "stock")
    page.goto(f"/monte-carlo/{deal}", wait_until="networkidle")
    page.context.set_offline(True)
    for _ in line[last:]:
        click_move(page, "undo")
    expect(page.locator("#ending")).to_be_hidden()
    click_move(page, line[last])
    expect(card(page, line[last][:2])).to_be_hidden()
    page.context.set_offline(False)
    expect_board(page, "version", 2 * len(line) - last + 1)


def test_cards_that_redo_has_dealt_stay_face_up(page):
    store_moves(page, 1, [PAIRS[0], "stock", "9H-9S", "undo", "undo"])
    page.goto(DEAL)
    click_move(page, "redo")
    expect_board(page, "version", 6)
    page.context.set_offline(True)
    click_move(page, "redo")
    assert showing(page).count() == 23


@pytest.mark.slow
def test_an_ending_shows_before_it_is_saved(page):
    deal, line = WINS[0]
    store_moves(page, deal, line[:-1])
    page.goto(f"/monte-carlo/{deal}", wait_until="networkidle")
    page.context.set_offline(True)
    for control in ("header [popovertarget=menu]", "[data-asks=resign]", "[data-action=resign]"):
        page.click(control)
    expect(page.locator("[data-foreseen]:visible")).to_contain_text("You gave up")
    for move in (line[-1], "undo", line[-1]):  # the first is ignored: the game is over
        click_move(page, move)
    expect(page.locator("[data-foreseen]:visible")).to_contain_text("Board cleared")
    page.click("#new-deal button")
    expect(page.locator("#connection")).to_have_text("A new deal needs a connection.")
    page.context.set_offline(False)
    expect_board(page, "status", "won")
    assert stored_log(page, deal) == [*line[:-1], "resign", "undo", line[-1]]


def test_kings_that_leave_at_once_do_so_offline_too(page):
    page.request.post("/preferences", form={"kings_at_once": "on"})
    page.goto("/thirteens/1", wait_until="networkidle")
    page.context.set_offline(True)
    click_move(page, "2D-JD")
    assert showing(page).count() == 19
    page.context.set_offline(False)
    expect_board(page, "version", 1)
    assert showing(page).count() == 19
