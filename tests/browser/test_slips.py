"""A slip on a bad line costs no later move: the page refuses at once what the server would."""

import pytest
from playwright.sync_api import expect

from app.engine.moves import cards_of
from tests.browser.piles import piles, tap
from tests.browser.playing import (
    card,
    click_move,
    expect_board,
    leave_waiting,
    showing,
    store_moves,
    stored_log,
)
from tests.building_lines import greedy_deal
from tests.lines import LOSSES
from tests.proxy import late

DEAL = "/monte-carlo/1"


def go_offline_at(page, path):
    page.goto(path, wait_until="networkidle")
    page.context.set_offline(True)


def reconnect(page, version):
    page.context.set_offline(False)
    expect_board(page, "version", version)


def test_consolidating_with_no_gap_is_refused_at_once(page):
    store_moves(page, 1, ["7C-7H", "stock"])
    go_offline_at(page, DEAL)
    click_move(page, "stock")
    expect(page.locator("#message")).to_contain_text("no gaps")
    later = ["9H-9S", "stock", "undo", "stock"]
    for move in later:
        click_move(page, move)
    reconnect(page, 2 + len(later))
    assert stored_log(page, 1) == ["7C-7H", "stock", *later]


def test_cards_that_do_not_touch_stay_while_a_consolidation_is_unsaved(page):
    go_offline_at(page, DEAL)
    for move in ("7C-7H", "stock", "2D-2S"):
        click_move(page, move)
    expect(page.locator("#message")).to_have_text("Those twos don't touch.")
    expect(showing(page)).to_have_count(25)
    for move in ("undo", "5H-5S", "stock"):
        click_move(page, move)
    reconnect(page, 5)
    assert stored_log(page, 1) == ["7C-7H", "stock", "undo", "5H-5S", "stock"]


def test_a_king_can_be_taken_after_undoing_an_ending(page):
    store_moves(page, 1, ["2D-JD"], "thirteens")
    page.request.post("/thirteens/1/resign")
    go_offline_at(page, "/thirteens/1")
    for move in ("undo", "KD"):
        click_move(page, move)
    reconnect(page, 4)


@pytest.mark.slow
def test_with_no_move_left_there_is_nothing_to_give_up(page):
    deal, line = LOSSES[0]
    store_moves(page, deal, line[:-2])
    go_offline_at(page, f"/monte-carlo/{deal}")
    for move in line[-2:]:
        click_move(page, move)
    expect(page.locator("[data-foreseen]:visible")).to_contain_text("No moves left")
    page.click("header [popovertarget=menu]")
    page.click("[data-asks=resign]")
    expect(page.locator("#message")).to_contain_text("already over")
    for move in ("undo", line[-1]):
        click_move(page, move)
    reconnect(page, len(line) + 2)
    assert stored_log(page, deal) == [*line, "undo", line[-1]]


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["klondike", "klondike-3"])
def test_the_page_knows_a_dead_end_and_play_goes_on_from_an_undo(page, slug):
    deal, line = greedy_deal(slug, "lost")
    store_moves(page, deal, [*line, "undo"], slug)
    page.goto(f"/{slug}/{deal}")
    click_move(page, "redo")
    expect_board(page, "status", "lost")
    page.context.set_offline(True)
    for move in ("undo", "redo"):
        click_move(page, move)
    expect(page.locator("[data-foreseen]:visible")).to_contain_text(
        "No useful moves left", use_inner_text=True
    )
    for key in "ssfu":
        page.keyboard.press(key)
    expect(page.locator("[data-foreseen]:visible")).to_have_count(0)
    reconnect(page, len(line) + 5)
    assert stored_log(page, deal)[len(line) + 2 :] == ["undo", "redo", "undo"]


def test_redo_moves_a_card_that_is_face_down_again(page):
    store_moves(page, 1, ["stock", "4H>5C", "undo", "undo"], "klondike")
    go_offline_at(page, "/klondike/1")
    for move in ("redo", "redo", "AS>home"):
        tap(page, move)
    assert piles(page)[2][-2:] == ["5C", "4H"]
    reconnect(page, 7)
    assert stored_log(page, 1)[4:] == ["redo", "redo", "AS>home"]


def test_an_unseen_card_goes_home_by_itself_as_it_did_when_it_was_played(page):
    """The third card of the stock is the 2 of diamonds, which goes home and covers the Ace."""
    page.request.post("/preferences", form={"safe_cards_home": "on"})
    store_moves(page, 128, ["stock", "stock"], "klondike")
    go_offline_at(page, "/klondike/128")
    click_move(page, "stock")
    assert piles(page)[9] == ["2D"]
    page.request.post("/preferences", form={"safe_cards_home": "off"})
    reconnect(page, 3)
    assert stored_log(page, 128)[2].startswith("stock+2D>home")


@pytest.mark.parametrize(
    ("waiting", "stored"),
    [
        ("stock 9H-9S stock undo", "9H-9S stock undo"),
        ("2D-2S undo 9H-9S stock", "9H-9S stock"),
        ("2D-2S 9H-9S undo undo undo redo redo redo stock", "9H-9S undo undo redo redo stock"),
    ],
)
def test_a_slip_that_is_already_waiting_costs_only_itself(page, waiting, stored):
    store_moves(page, 1, ["7C-7H", "stock"])
    leave_waiting(page, DEAL, waiting.split(), version=2)
    page.goto(DEAL)
    expect_board(page, "version", 2 + len(stored.split()))
    assert stored_log(page, 1)[2:] == stored.split()


@pytest.mark.parametrize("past_the_end", ["resign undo", "stock stock undo undo"])
def test_play_past_an_ending_that_was_taken_back_costs_no_rescue(page, past_the_end):
    deal, line = LOSSES[0]
    store_moves(page, deal, line[:-1])
    waiting = [line[-1], *past_the_end.split(), "undo", "undo", line[-2]]
    leave_waiting(page, f"/monte-carlo/{deal}", waiting, version=len(line) - 1)
    page.goto(f"/monte-carlo/{deal}")
    expect_board(page, "version", len(line) + 3)
    assert stored_log(page, deal) == [*line, "undo", "undo", line[-2]]


def test_the_page_stops_at_the_limit_of_a_game(page):
    def with_a_limit_of_two(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace('actions="2000"', 'actions="2"'))

    page.route(f"**{DEAL}", with_a_limit_of_two)
    go_offline_at(page, DEAL)
    for move in ("7C-7H", "5H-5S", "QC-QD"):
        click_move(page, move)
    expect(page.locator("#message")).to_contain_text("can hold 2 moves")
    expect(page.locator("[data-move=undo]")).to_be_disabled()
    assert all(card(page, name).is_visible() for name in cards_of("QC-QD"))


@pytest.mark.slow
def test_the_wait_for_a_late_reply_grows(new_page, proxy):
    """Replies come after 11 seconds, on a clock that runs ten times as fast."""
    page = new_page(base_url=proxy.url)
    page.add_init_script(
        """const timeout = AbortSignal.timeout.bind(AbortSignal);
        AbortSignal.timeout = (ms) => timeout(ms / 10);"""
    )
    page.goto(DEAL)
    proxy.handle = lambda request, forward: late(forward, 1.1)
    for move in ("7C-7H", "5H-5S"):
        click_move(page, move)
    expect(page.locator("#board")).to_have_attribute("data-version", "2", timeout=60_000)
