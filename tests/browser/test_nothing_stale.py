"""A change to the record, the look or the release leaves nothing stale, and loses no move."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    click_move,
    expect_board,
    is_stocked,
    leave_waiting,
    stock_up,
    store_moves,
    stored_log,
    wait_for_offline_page,
    wait_in_page,
)
from tests.lines import WINS
from tests.proxy import cut, mend

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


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


def test_a_browser_that_has_lost_only_its_cookie_is_given_another(phone):
    stock_up(phone, DEAL)
    phone.context.clear_cookies()
    phone.goto(DEAL, wait_until="commit")
    expect(phone.locator("meta[name=device]")).to_be_attached()
    phone.wait_for_load_state()
    click_move(phone, PAIRS[0])
    expect_board(phone, "version", 1)
    expect(phone.locator(".banner")).to_have_count(0)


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
