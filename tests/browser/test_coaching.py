from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_board, violations
from tests.lines import LOSSES


def test_a_hint_by_key(page):
    page.goto("/monte-carlo/1")
    page.keyboard.press("h")
    expect(page.locator("[data-hint]")).to_have_count(2)
    expect(page.locator("#announcer")).to_contain_text("Hint: the")


def test_stepping_through_a_review_and_trying_again(page):
    deal, line = LOSSES[0]
    for move in line:
        page.request.post(f"/monte-carlo/{deal}/moves", form={"move": move})
    page.goto(f"/monte-carlo/{deal}/review?step=0")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.click("#earlier")
    expect(page.locator("#caption")).to_contain_text(f"2 of {len(line)}")
    assert violations(page) == []
    page.click("text=Try again from here")
    expect_board(page, "status", "playing")
    expect(page.locator("[data-card]")).to_have_count(21)


# At any hour, one of these has a different date from UTC.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_daily_deal_follows_the_browser_s_date(new_page, zone):
    page = new_page(timezone_id=zone)
    page.goto("/monte-carlo/daily")
    today = datetime.now(ZoneInfo(zone)).date().isoformat()
    expect(page.locator("#day")).to_have_attribute("datetime", today)
