"""New deals and dailies with no signal."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from app.solver import levels
from tests.browser.piles import piles
from tests.browser.playing import (
    is_stocked,
    showing,
    stock_up,
    store_moves,
    wait_in_page,
)
from tests.lines import MONTE_CARLO
from tests.proxy import cut, mend

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


def test_a_deal_that_was_only_looked_at_is_offered_again(phone, proxy):
    stock_up(phone, DEAL)
    cut(proxy)
    addresses = set()
    for address in ("/", "/monte-carlo", "/"):
        phone.goto(address)
        addresses.add(phone.url)
    assert len(addresses) == 1 and re.search(r"/monte-carlo/\d{6,}$", phone.url)


def test_a_solitaire_from_another_device_is_stocked_too(phone, proxy):
    store_moves(phone, 1, ["stock"], "klondike")
    phone.goto(DEAL)
    wait_in_page(phone, is_stocked("klondike"))
    cut(proxy)
    phone.goto("/klondike")
    assert piles(phone)[7] == ["4H"]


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
    phone.click("[data-game=monte-carlo] >> text=Today's deal")
    expect(phone.locator("#day")).to_have_attribute("datetime", f"{tomorrow:%Y-%m-%d}")
    deal = levels.first_winnable(MONTE_CARLO, int(f"{tomorrow:%Y%m%d}00"))
    assert phone.url.endswith(f"/{deal}")
