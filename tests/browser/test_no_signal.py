"""After one visit, tables open and are played with no word from the server."""

import re
import threading
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from app.solver import levels
from tests.browser.piles import piles, tap
from tests.browser.playing import (
    SIZES,
    click_move,
    expect_board,
    faults,
    is_stocked,
    leave_waiting,
    showing,
    stock_up,
    store_moves,
    stored_log,
    violations,
    wait_for_offline_page,
    wait_in_page,
)
from tests.lines import MONTE_CARLO, WINS

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


@pytest.fixture
def phone(new_page, proxy):
    return new_page(SIZES[0], base_url=proxy.url, service_workers="allow", timezone_id="UTC")


def cut(proxy):
    proxy.handle = lambda request, forward: None


def mend(proxy):
    proxy.handle = proxy.faithfully


def kept_text(page):
    """All that the browser keeps, in its storage and its caches."""
    return page.evaluate(
        """async () => {
            const pages = [];
            for (const name of await caches.keys()) {
                for (const reply of await (await caches.open(name)).matchAll()) {
                    if (!reply.url.includes("/static/")) pages.push(await reply.text());
                }
            }
            return JSON.stringify(localStorage) + pages;
        }"""
    )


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


def test_a_browser_that_has_lost_only_its_cookie_is_given_another(phone):
    stock_up(phone, DEAL)
    phone.context.clear_cookies()
    phone.goto(DEAL, wait_until="commit")
    expect(phone.locator("meta[name=device]")).to_be_attached()
    phone.wait_for_load_state()
    click_move(phone, PAIRS[0])
    expect_board(phone, "version", 1)
    expect(phone.locator(".banner")).to_have_count(0)


def test_a_deal_that_was_only_looked_at_is_offered_again(phone, proxy):
    stock_up(phone, DEAL)
    cut(proxy)
    addresses = set()
    for address in ("/", "/monte-carlo", "/"):
        phone.goto(address)
        addresses.add(phone.url)
    assert len(addresses) == 1 and re.search(r"/monte-carlo/\d{6,}$", phone.url)


def test_a_merge_waits_for_the_moves_that_would_win(new_page):
    laptop, phone, (deal, line) = new_page(), new_page(), WINS[0]
    store_moves(laptop, deal, line[:2])
    store_moves(phone, deal, line[:1])
    link = re.search(r"#[0-9a-f]{32}", laptop.request.post("/record/link").text())[0]
    leave_waiting(phone, f"/monte-carlo/{deal}", line[1:], version=1)
    phone.route("**/moves", lambda route: route.abort())
    phone.goto(f"/private-link-do-not-share{link}")
    phone.click("#preview")
    expect(phone.locator("#connection")).to_contain_text("must be saved first")
    phone.unroute("**/moves")
    phone.click("text=Open my record")
    expect(phone.locator("[data-stat=wins]")).to_have_text("1")


@pytest.mark.slow
def test_a_line_that_hangs_gives_monte_s_own_page(phone, proxy):
    stock_up(phone, DEAL)
    over = threading.Event()
    proxy.handle = lambda request, forward: over.wait(60) and None
    phone.goto("/stats")
    expect(phone.locator(".lead")).to_contain_text("record needs", use_inner_text=True)
    over.set()


def test_a_second_ending_promises_no_figures(phone, proxy):
    deal, line = WINS[0]
    store_moves(phone, deal, line[:-1])
    stock_up(phone, f"/monte-carlo/{deal}")
    cut(proxy)
    for move in (line[-1], "undo", "redo"):
        click_move(phone, move)
    expect(phone.get_by_text("The result follows")).to_be_visible()
    expect(phone.get_by_text("Your figures will catch up")).to_be_hidden()


def test_a_solitaire_from_another_device_is_stocked_too(phone, proxy):
    store_moves(phone, 1, ["stock"], "klondike")
    phone.goto(DEAL)
    wait_in_page(phone, is_stocked("klondike"))
    cut(proxy)
    phone.goto("/klondike")
    assert piles(phone)[7] == ["4H"]


def test_an_earlier_unfinished_game_stays_open(phone, proxy):
    store_moves(phone, 1, PAIRS[:1])
    store_moves(phone, WINS[0][0], WINS[0][1][:1])
    stock_up(phone, "/monte-carlo/2")
    cut(proxy)
    phone.goto(DEAL)
    expect(showing(phone)).to_have_count(23)


@pytest.mark.slow
def test_twenty_new_deals_of_the_chosen_difficulty_count_for_nothing(phone, proxy):
    phone.request.post("/preferences", form={"level": "hard"})
    stock_up(phone, DEAL)
    cut(proxy)
    deals = {1}
    for _ in range(20):
        with phone.expect_navigation():
            phone.click("#new-deal button")
        expect(phone.locator("#difficulty")).to_contain_text("Hard")
        expect(showing(phone)).to_have_count(25)
        deals.add(int(phone.url.rpartition("/")[2]))
    assert len(deals) == 21
    assert {levels.grade_of(MONTE_CARLO, deal) for deal in deals - {1}} == {"hard"}
    mend(proxy)
    assert phone.request.get("/record/monte.json").json()["games"] == []


def test_tomorrow_s_daily_opens_after_midnight(phone, proxy):
    stock_up(phone, DEAL)
    cut(proxy)
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    phone.goto(f"/monte-carlo/daily/{tomorrow:%Y-%m-%d}", wait_until="commit")
    expect(phone.locator("h1")).to_have_text("Monte can't be reached")
    phone.clock.set_fixed_time(tomorrow)
    phone.goto("/today")
    phone.click("[data-game=monte-carlo] >> text=Daily")
    expect(phone.locator("#day")).to_have_attribute("datetime", f"{tomorrow:%Y-%m-%d}")
    deal = levels.first_winnable(MONTE_CARLO, int(f"{tomorrow:%Y%m%d}00"))
    assert phone.url.endswith(f"/{deal}")


def test_an_ending_has_its_result_and_leads_on(phone, proxy):
    deal, line = WINS[0]
    store_moves(phone, deal, line[:-1])
    stock_up(phone, f"/monte-carlo/{deal}")
    cut(proxy)
    click_move(phone, line[-1])
    ending = phone.locator("[data-foreseen]:visible")
    assert re.match(rf"You won!\s+Board cleared: {len(line)} moves in 0:", ending.inner_text())
    expect(ending.get_by_text("Your figures will catch up")).to_be_visible()
    assert (faults(phone), violations(phone)) == ([], [])
    ending.get_by_text("New deal").click()
    expect(showing(phone)).to_have_count(25)
    mend(proxy)
    expect(phone.locator("#figures")).to_contain_text("1 won")


def test_what_needs_a_connection_says_so_and_no_form_is_lost(phone, proxy):
    stock_up(phone, DEAL)
    phone.goto("/preferences")
    phone.check("[type=checkbox][name=clock]")
    cut(proxy)
    phone.click("main .button.primary", no_wait_after=True)
    expect(phone.locator("#connection")).to_contain_text("That needs a connection")
    expect(phone.locator("[type=checkbox][name=clock]")).to_be_checked()
    for address, what in {
        "/stats": "Your record needs",
        f"{DEAL}/review": "Hints and reviews need",
        "/monte-carlo/2": "This deal needs",
        "/nestor/new": "A new deal needs",
    }.items():
        phone.goto(address, wait_until="commit")
        expect(phone.locator(".lead")).to_have_text(f"{what} a connection.", use_inner_text=True)
    assert (faults(phone), violations(phone)) == ([], [])
    mend(proxy)
    expect(showing(phone)).to_have_count(52)


def test_a_deletion_that_did_not_get_through_loses_no_move(phone, proxy):
    stock_up(phone, DEAL)
    proxy.handle = lambda request, forward: None if b"=" in request.body else forward()
    click_move(phone, PAIRS[0])
    phone.goto("/record")
    phone.click("text=Delete everything…")
    phone.click("[data-forgets] button[name=confirm]", no_wait_after=True)
    expect(phone.locator("#connection")).to_contain_text("needs a connection")
    mend(proxy)
    phone.goto(DEAL)
    expect(phone.locator("#board:not([data-blank])")).to_have_attribute("data-version", "1")


@pytest.mark.parametrize("where", ["here", "elsewhere", "signed out"])
def test_a_record_that_has_gone_leaves_nothing_in_the_browser(phone, new_page, proxy, where):
    phone.request.post(f"{DEAL}/challenge", form={"name": "Anastasia"})
    store_moves(phone, 1, PAIRS)
    stock_up(phone, DEAL)
    assert PAIRS[0] in kept_text(phone) and "Anastasia" not in kept_text(phone)
    other = new_page(base_url=proxy.url)
    link = re.search(r"#[0-9a-f]{32}", phone.request.post("/record/link").text())[0]
    other.request.post("/private-link-do-not-share", form={"link": link})
    route = "/record/new-link" if where == "signed out" else "/record/delete"
    (phone if where == "here" else other).request.post(route, form={"confirm": "yes"})
    phone.goto("/privacy")
    wait_in_page(phone, f"!JSON.stringify(localStorage).includes('{PAIRS[0]}')")
    assert PAIRS[0] not in kept_text(phone)


def test_a_new_look_reaches_the_kept_table(phone, proxy):
    stock_up(phone, DEAL)
    phone.request.post("/preferences", form={"theme": "dark", "language": "es", "level": "easy"})
    phone.reload()
    expect(phone.locator("html")).to_have_attribute("lang", "es")
    wait_for_offline_page(phone, "es")
    is_easy = """Object.keys(localStorage).filter((key) => key.startsWith("spare:"))
        .every((key) => JSON.parse(localStorage[key]).level === "easy")"""
    wait_in_page(phone, f"{is_stocked('monte-carlo')} && {is_easy}")
    cut(proxy)
    phone.goto("/monte-carlo/new")
    expect(phone.locator("#difficulty")).to_contain_text("Fácil")
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")
    assert phone.evaluate("caches.keys().then((names) => names.length)") == 1


def test_moves_that_the_last_release_left_are_sent_but_not_those_that_it_saved(page):
    leave_waiting(page, DEAL, PAIRS, version=0)
    store_moves(page, 1, PAIRS[:1])
    page.evaluate(
        """(key) => localStorage.setItem(
            key, JSON.stringify({...JSON.parse(localStorage[key]), savedAt: Date.now()}))""",
        f"move:{DEAL}0",
    )
    page.goto(DEAL)
    expect_board(page, "version", 3)
    assert stored_log(page, 1) == PAIRS
    assert "move:" not in page.evaluate("JSON.stringify(localStorage)")


def test_the_clock_stops_while_the_table_is_hidden_or_closed(page):
    page.request.post("/preferences", form={"clock": "on"})
    start = datetime.now(UTC)

    def at(seconds):
        page.clock.set_fixed_time(start + timedelta(seconds=seconds))

    def hide(is_hidden):
        page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    at(0)
    page.goto(DEAL)
    click_move(page, PAIRS[0])
    at(5)
    hide(True)
    at(35)
    hide(False)
    at(37)
    page.goto("/privacy")
    at(97)
    page.goto(DEAL)
    expect(page.locator("#clock")).to_have_text("0:07")
    at(100)
    click_move(page, PAIRS[1])
    expect_board(page, "version", 2)
    (game,) = page.request.get("/record/monte.json").json()["games"]
    assert game["seconds"] == 10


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
