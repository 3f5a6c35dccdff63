"""A move once made is kept until the server has it."""

import re
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    SIZES,
    click_move,
    expect_board,
    faults,
    leave_waiting,
    showing,
    store_moves,
    stored_log,
    wait_in_page,
)
from tests.lines import WINS
from tests.proxy import HTML, MISCHIEF

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


@contextmanager
def offline_until_closed(*tabs):
    """A closing tab can outlive `set_offline` and send its moves, so its `fetch` is cut too."""
    tabs[0].context.set_offline(True)
    for tab in tabs:
        tab.evaluate("() => { window.fetch = () => Promise.reject(new TypeError('offline')); }")
    yield
    for tab in tabs:
        tab.close()
    tabs[0].context.set_offline(False)


def play_offline_and_close(page, path, moves):
    page.goto(path, wait_until="networkidle")
    with offline_until_closed(page):
        for move in moves:
            click_move(page, move)


@pytest.mark.slow
@pytest.mark.lively
@pytest.mark.parametrize("way_in", ["/", "/monte-carlo"])
def test_moves_outlive_the_tab_and_their_deal_is_resumed(page, server, way_in):
    play_offline_and_close(page, DEAL, PAIRS)
    page = page.context.new_page()
    page.goto(way_in)
    page.wait_for_url(server.url + DEAL)
    expect_board(page, "version", 3)
    assert stored_log(page, 1) == PAIRS


@pytest.mark.slow
def test_the_winning_move_is_sent_by_a_page_of_the_record(page):
    deal, line = WINS[0]
    store_moves(page, deal, line[:-1])
    play_offline_and_close(page, f"/monte-carlo/{deal}", line[-1:])
    page = page.context.new_page()
    page.goto("/stats")
    expect(page.locator("#connection")).to_contain_text("1 move is now saved. Board cleared!")
    expect(page.locator("[data-stat=wins]")).to_have_text("1")


@pytest.mark.slow
def test_a_friend_s_link_is_not_left_for_the_unsaved_game(page):
    play_offline_and_close(page, DEAL, PAIRS)
    page = page.context.new_page()
    page.goto("/thirteens/2?utm_source=chat")
    expect(page.locator("#connection")).to_contain_text("deal 1: 3 moves are now saved")
    assert page.url.endswith("/thirteens/2")


@pytest.mark.slow
@pytest.mark.lively
def test_two_tabs_store_each_move_once_and_both_show_it(page):
    moves = [*PAIRS, "undo", "undo", "redo"]
    play_offline_and_close(page, DEAL, moves)
    page.context.route("**/moves", lambda route: route.abort())
    tabs = [page.context.new_page() for _ in range(2)]
    for tab in tabs:
        tab.goto(DEAL)
        expect(showing(tab)).to_have_count(21)
    page.context.unroute("**/moves")
    for tab in tabs:
        expect_board(tab, "version", 6)
    click_move(tabs[1], "stock")
    expect_board(tabs[0], "version", 7)
    assert stored_log(tabs[0], 1) == [*moves, "stock"]


def test_moves_overtaken_on_another_device_are_kept_as_practice(page):
    play_offline_and_close(page, DEAL, PAIRS[:2])
    page = page.context.new_page()
    store_moves(page, 1, PAIRS[2:])
    page.goto("/games")
    expect(page.locator("#connection")).to_contain_text("2 moves here are kept as a practice game")
    assert logs_by_practice(page) == {False: PAIRS[2:], True: PAIRS[:2]}
    page.click("#connection >> text=Open")
    expect(page).to_have_url(re.compile(r"/1/review\?attempt=1$"))


def logs_by_practice(page):
    games = page.request.get("/record/monte.json").json()["games"]
    return {game["practice"]: game["log"] for game in games}


def test_play_goes_on_when_the_browser_stores_nothing(page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1; }})")
    page.goto(DEAL)
    expect(page.locator("#connection")).to_contain_text("storage is full or blocked")
    for move in PAIRS:
        click_move(page, move)
    expect_board(page, "version", 3)


def test_a_reload_that_is_slower_than_the_moves(new_page, proxy):
    page = new_page(base_url=proxy.url, service_workers="block")
    onlooker = page.context.new_page()
    onlooker.goto("/robots.txt")
    page.goto(DEAL)
    drawn, saved, moved_on = threading.Event(), threading.Event(), threading.Event()

    def handle(request, forward):
        if request.command == "POST":
            drawn.wait(30)
            return forward()
        reply = forward()
        if request.path == DEAL and not drawn.is_set():
            drawn.set()
            saved.wait(30)
        elif request.path == DEAL:
            moved_on.wait(30)  # the next move is made before the page can catch up
        return reply

    proxy.handle = handle
    for move in PAIRS[:2]:
        click_move(page, move)
    with page.expect_navigation() as reload:
        page.evaluate("() => { setTimeout(() => location.reload()); }")
        wait_in_page(onlooker, "JSON.parse(localStorage['game:/monte-carlo/1']).version === 2")
        saved.set()
    assert 'data-version="0"' in reload.value.text()
    assert showing(page).count() == 21
    click_move(page, PAIRS[2])
    moved_on.set()
    expect_board(page, "version", 3)
    expect(page.locator("#message")).not_to_contain_text("another tab")


@pytest.mark.sweep("a lost reply", "a reply cut short", "a sign-in page")
@pytest.mark.parametrize("name", [name for name in MISCHIEF if "slow" not in name])
def test_what_is_not_monte_s_answer_is_retried(new_page, proxy, name):
    page = new_page(base_url=proxy.url)
    page.goto(DEAL)
    left = [2]

    def handle(request, forward):
        left[0] -= request.command == "POST"
        return MISCHIEF[name](forward, 0.6) if request.body and left[0] >= 0 else forward()

    proxy.handle = handle
    for move in (*PAIRS[:2], "undo"):
        click_move(page, move)
    expect_board(page, "version", 3)
    expect(showing(page)).to_have_count(23)
    assert stored_log(page, 1) == [*PAIRS[:2], "undo"]


@pytest.mark.slow
def test_a_move_that_keeps_failing_can_be_dropped(new_page, proxy):
    page = new_page(SIZES[0], base_url=proxy.url)
    page.goto(DEAL)
    proxy.handle = lambda request, send: (500, HTML, b"") if b"7H" in request.body else send()
    for move in PAIRS[:2]:
        click_move(page, move)
    expect(page.locator("#connection")).to_contain_text("keeps failing")
    assert faults(page) == []
    page.click("text=Drop 2 moves")
    expect(showing(page)).to_have_count(25)
    click_move(page, PAIRS[2])
    expect_board(page, "version", 1)
    expect(page.locator("#connection")).to_be_empty()
    assert stored_log(page, 1) == PAIRS[2:]


def test_the_notice_counts_at_once_and_hides_nothing(new_page):
    page = new_page(SIZES[0])
    page.goto(DEAL, wait_until="networkidle")
    frame = page.locator("#cards").bounding_box()
    page.context.set_offline(True)
    click_move(page, PAIRS[0])
    expect(page.locator("#connection")).to_contain_text("1 move is not saved")
    click_move(page, PAIRS[1])
    assert "2 moves are not saved" in page.text_content("#connection")
    assert page.locator("#cards").bounding_box() == frame
    notice, masthead = (page.locator(part).bounding_box() for part in ("#connection", ".masthead"))
    assert notice["y"] >= frame["y"] + frame["height"] > masthead["y"] + masthead["height"]


@pytest.mark.sweep("True")
@pytest.mark.parametrize("got_through", [False, True])
def test_a_hint_that_was_never_seen_is_not_sent_again(new_page, proxy, got_through):
    page = new_page(base_url=proxy.url)
    page.goto(DEAL)
    mischief = MISCHIEF["a lost reply" if got_through else "a lost request"]
    proxy.handle = lambda request, send: mischief(send, 0) if "hint" in request.path else send()
    page.click("[data-action=hint]")
    expect(page.locator("#message")).to_have_text("A hint needs a connection.")
    for move in (*PAIRS[:2], "undo"):
        click_move(page, move)
    expect_board(page, "version", 3 + got_through)
    expect(page.locator("#message")).to_be_empty()
    assert stored_log(page, 1) == ["hint"] * got_through + [*PAIRS[:2], "undo"]


@pytest.mark.slow
def test_results_of_two_deals_arrive_in_the_order_of_play(page):
    deal, line = WINS[0]
    store_moves(page, 1, PAIRS[:1])
    store_moves(page, deal, line[:-1])
    page.request.post(f"/monte-carlo/{deal}/resign")
    other = page.context.new_page()
    other.goto(DEAL, wait_until="networkidle")
    page.goto(f"/monte-carlo/{deal}", wait_until="networkidle")
    give_up = ("header [popovertarget=menu]", "[data-asks=resign]", "[data-action=resign]")
    with offline_until_closed(page, other):
        for move in ("undo", "undo", "redo", line[-1]):
            click_move(page, move)
        for control in give_up:
            other.click(control)
    page = page.context.new_page()
    page.goto("/stats")
    expect(page.locator("[data-stat=played]")).to_have_text("2")
    expect(page.locator("[data-stat=wins]")).to_have_text("1")


def test_a_refusal_that_another_tab_was_given_is_told_at_the_table(page):
    leave_waiting(page, DEAL, [PAIRS[0], "stock", "JD-JS", "undo"], version=0)
    page.route("**/moves", lambda route: route.abort())
    page.goto(DEAL)
    other = page.context.new_page()
    other.goto("/privacy")
    refusal = "Those Jacks don't touch."
    expect(page.locator("#message")).to_have_text(refusal)
    expect_board(page, "version", 2)
    expect(page.locator("#message")).to_have_text(refusal)
    other.goto(DEAL)
    click_move(other, "undo")
    expect_board(page, "version", 3)
    expect(page.locator("#message")).not_to_contain_text("Jacks")


def test_play_goes_on_from_this_device_s_cards_until_the_server_answers(page):
    play_offline_and_close(page, DEAL, PAIRS[:1])
    page = page.context.new_page()
    store_moves(page, 1, PAIRS[1:2])
    page.route("**/moves", lambda route: route.abort())
    page.goto(DEAL)
    click_move(page, PAIRS[2])
    expect(showing(page)).to_have_count(21)
    page.unroute("**/moves")
    expect(page.locator("#connection")).to_contain_text("kept as a practice game")
    expect(page.locator("#message")).to_contain_text("moved on")
    expect(showing(page)).to_have_count(23)
    assert logs_by_practice(page) == {False: PAIRS[1:2], True: PAIRS[::2]}


def test_a_local_server_deals_though_the_browser_thinks_it_is_offline(page):
    page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
    page.goto(DEAL)
    page.click("[data-action=hint]")
    expect(page.locator("[data-hint]")).to_have_count(2)
    page.click("#new-deal button")
    page.click("text=Give up and deal")
    expect(page.locator("#figures")).to_contain_text("1 played")


def test_new_asks_at_once_while_a_move_is_unsaved_and_never_later(page):
    page.goto(DEAL, wait_until="networkidle")
    page.context.set_offline(True)
    click_move(page, PAIRS[0])
    for cancelled in (True, False):
        page.click("#new-deal button")
        page.click("text=Give up and deal")
        expect(page.locator("#leaving")).to_contain_text("Waiting")
        if cancelled:
            page.click("#give-up >> text=Keep playing")
        page.context.set_offline(False)
        if cancelled:
            expect_board(page, "version", 1)
            expect(page.locator("dialog:visible")).to_have_count(0)
            page.context.set_offline(True)
            click_move(page, PAIRS[1])
    expect(page.locator("#figures")).to_contain_text("1 played")
    assert stored_log(page, 1) == [*PAIRS[:2], "resign"]


@pytest.mark.slow
def test_moves_sent_late_keep_the_time_that_they_took(page):
    page.clock.install()
    page.goto(DEAL, wait_until="networkidle")
    page.context.set_offline(True)
    for move in PAIRS:
        click_move(page, move)
        page.clock.fast_forward(50_000)
    page.context.set_offline(False)
    expect_board(page, "version", 3)
    (game,) = page.request.get("/record/monte.json").json()["games"]
    assert 98 < game["seconds"] < 130
