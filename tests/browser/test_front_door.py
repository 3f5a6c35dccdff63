"""A game's own page, and the address that follows it."""

import re

from playwright.sync_api import expect

from tests.browser.playing import SIZES, expect_board, stock_up, store_moves
from tests.proxy import cut, mend


def test_the_address_becomes_the_deal_s_at_the_first_move_and_the_language_lasts(new_page, server):
    page = new_page(SIZES[0])
    page.goto("/klondike?language=es")
    path = page.get_attribute("#game", "data-path")
    expect(page.locator("[data-action=hint]")).to_be_in_viewport(ratio=1)
    expect(page.locator("#how-to h2").first).not_to_be_in_viewport()
    assert page.url == f"{server.url}/klondike?language=es"
    page.click("#stock")
    expect_board(page, "version", 1)
    assert page.url == server.url + path
    page.goto("/")
    expect(page).to_have_url(server.url + path)
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_a_first_move_that_never_arrived_is_still_the_game_to_come_back_to(new_page, proxy):
    page = new_page(base_url=proxy.url)
    page.goto("/klondike", wait_until="networkidle")
    cut(proxy)
    page.click("#stock")
    deal = page.url
    page.goto("about:blank")
    mend(proxy)
    page.goto("/", wait_until="commit")
    expect(page).to_have_url(deal)
    expect_board(page, "version", 1)


def test_the_app_opens_the_solitaire_that_was_played_last_on_any_device(phone, proxy):
    store_moves(phone, 1, ["7H-7C"])
    stock_up(phone, "/monte-carlo/1")
    store_moves(phone, 1, ["2D-JD"], "thirteens")
    phone.request.post("/thirteens/1/resign")
    phone.goto("/", wait_until="commit")
    expect(phone).to_have_url(re.compile(r"/thirteens/\d{6,9}$"))
