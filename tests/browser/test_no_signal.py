"""After one visit, tables open and are played with no word from the server."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.piles import piles, tap
from tests.browser.playing import (
    click_move,
    expect_board,
    faults,
    showing,
    stock_up,
    store_moves,
    violations,
)
from tests.lines import WINS
from tests.proxy import cut, mend

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


def test_quick_turns_show_at_once_and_travel_together(new_page, proxy):
    page, bodies, all_turned = new_page(base_url=proxy.url), [], threading.Event()
    page.goto("/klondike/1")

    def hold_the_first(request, forward):
        bodies.append(request.body)
        all_turned.wait(30)
        return forward()

    proxy.handle = hold_the_first
    tops = page.evaluate(
        """() => Array.from({length: 60}, () => {
            document.getElementById("stock").click();
            return document.querySelector("#pile7 > .card")?.dataset.card ?? "";
        })"""
    )
    all_turned.set()
    assert tops[:3] == ["4H", "AC", "4D"] and len(set(tops[:24])) == 24 and tops[25] == "4H"
    expect_board(page, "version", 60)
    assert len([body for body in bodies if b"move=" in body]) <= 2


def test_the_game_opens_as_it_was_left_and_says_that_it_is_unchecked(phone, proxy):
    store_moves(phone, 1, ["stock", "stock", "undo"], "klondike")
    stock_up(phone, "/klondike/1")
    as_left, names = piles(phone), phone.locator("#cards").aria_snapshot()
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    cut(proxy)
    for address in ("/klondike/1", "/klondike", "/"):
        phone.goto(address)
        expect(phone.locator("#connection")).to_contain_text("as this device last saw it")
        assert (piles(phone), phone.url) == (as_left, f"{proxy.url}/klondike/1")
    assert phone.locator("#cards").aria_snapshot() == names
    assert "AC" not in phone.content()  # it was seen, but undo has put it back in the stock
    assert (faults(phone), violations(phone)) == ([], [])
    tap(phone, "redo")
    assert piles(phone)[7] == ["AC"]
    mend(proxy)
    expect_board(phone, "version", 4)
    expect(phone.locator("#connection")).to_be_empty()


def test_the_server_s_word_wins_and_the_player_is_told(phone):
    store_moves(phone, 1, PAIRS[:1])
    stock_up(phone, DEAL)
    store_moves(phone, 1, PAIRS[1:])
    phone.reload()
    expect(phone.locator("#message")).to_contain_text("moved on")
    expect(showing(phone)).to_have_count(19)
    phone.reload()
    expect(phone.locator("a#figures")).to_be_visible()
    expect(phone.locator("#message")).to_be_empty()


def test_the_front_page_follows_a_later_game_from_another_device(phone, proxy):
    store_moves(phone, 1, PAIRS[:1])
    for path in (DEAL, "/nestor/1"):
        stock_up(phone, path)
    store_moves(phone, 1, ["stock"], "klondike")
    phone.goto("/", wait_until="commit")
    expect(phone).to_have_url(f"{proxy.url}/klondike/1")
    expect_board(phone, "version", 1)


@pytest.mark.slow
def test_a_line_that_hangs_gives_monte_s_own_page(phone, proxy):
    stock_up(phone, DEAL)
    over = threading.Event()
    proxy.handle = lambda request, forward: over.wait(60) and None
    phone.goto("/stats")
    expect(phone.locator(".lead")).to_contain_text("statistics need", use_inner_text=True)
    over.set()


def test_a_second_ending_promises_no_figures(phone, proxy):
    deal, line = WINS[0]
    store_moves(phone, deal, line[:-1])
    stock_up(phone, f"/monte-carlo/{deal}")
    cut(proxy)
    for move in (line[-1], "undo", "redo"):
        click_move(phone, move)
    expect(phone.get_by_text("The result follows")).to_be_visible()
    expect(phone.get_by_text("Your statistics will catch up")).to_be_hidden()


def test_an_earlier_unfinished_game_stays_open(phone, proxy):
    store_moves(phone, 1, PAIRS[:1])
    store_moves(phone, WINS[0][0], WINS[0][1][:1])
    stock_up(phone, "/monte-carlo/2")
    cut(proxy)
    phone.goto(DEAL)
    expect(showing(phone)).to_have_count(23)


def test_an_ending_has_its_result_and_leads_on(phone, proxy):
    deal, line = WINS[0]
    store_moves(phone, deal, line[:-1])
    stock_up(phone, f"/monte-carlo/{deal}")
    cut(proxy)
    click_move(phone, line[-1])
    ending = phone.locator("[data-foreseen]:visible")
    assert re.match(rf"You won!\s+Board cleared: {len(line)} moves in 0:", ending.inner_text())
    expect(ending.get_by_text("Your statistics will catch up")).to_be_visible()
    assert (faults(phone), violations(phone)) == ([], [])
    ending.get_by_text("New deal").click()
    expect(showing(phone)).to_have_count(25)
    mend(proxy)
    expect(phone.locator("#figures")).to_contain_text("1 won")


def test_what_needs_a_connection_says_so_and_no_form_is_lost(phone, proxy):
    stock_up(phone, DEAL)
    phone.goto("/spanish-monte")
    phone.fill("#name", "Ana")
    cut(proxy)
    phone.click("text=Open the table", no_wait_after=True)
    expect(phone.locator("#connection")).to_contain_text("That needs a connection")
    expect(phone.locator("#name")).to_have_value("Ana")
    for address, what in {
        "/stats": "Your statistics need",
        f"{DEAL}/review": "Hints and reviews need",
        "/monte-carlo/2": "This deal needs",
        "/nestor/new": "A new deal needs",
    }.items():
        phone.goto(address, wait_until="commit")
        expect(phone.locator(".lead")).to_have_text(f"{what} a connection.", use_inner_text=True)
    assert (faults(phone), violations(phone)) == ([], [])
    mend(proxy)
    expect(showing(phone)).to_have_count(52)


def test_a_form_in_the_menu_says_in_view_that_it_needs_a_connection(page):
    page.goto(DEAL, wait_until="networkidle")
    page.context.set_offline(True)
    page.click("header [popovertarget=menu]")
    page.click("#menu >> text=Español")
    expect(page.locator("#connection")).to_contain_text("That needs a connection")
    expect(page.locator("#menu")).to_be_hidden()


def test_the_tracker_keeps_up_with_no_signal(page):
    page.request.post("/preferences", form={"tracker": "on"})
    page.goto(DEAL)
    page.context.set_offline(True)
    for move in (*PAIRS, "stock"):
        click_move(page, move)
    foreseen = page.locator("#tracker").aria_snapshot()
    page.context.set_offline(False)
    expect_board(page, "version", 4)
    assert page.locator("#tracker").aria_snapshot() == foreseen
