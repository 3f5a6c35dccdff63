"""Dates are the player's: at month ends and clock changes, east and west of UTC."""

import re
from contextlib import contextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from app.solver import coach
from tests.browser.playing import store_moves
from tests.lines import MONTE_CARLO
from tests.servers import Server

WEST, EAST = "America/Los_Angeles", "Pacific/Auckland"


@pytest.fixture
def page_at(new_page, sqlite_url):
    @contextmanager
    def visit(zone, local_time):
        now = datetime.fromisoformat(local_time).replace(tzinfo=ZoneInfo(zone))
        with Server(sqlite_url, now=now) as server:
            page = new_page(base_url=server.url, timezone_id=zone)
            page.clock.install(time=now)
            yield page, now

    return visit


def expect_today(page, day):
    expect(page.locator("#month")).to_have_text(f"{day:%B %Y}")
    expect(page.locator("[aria-current=date]")).to_have_attribute("data-day", f"{day:%Y-%m-%d}")
    expect(page.locator("[data-day][href]")).to_have_count(day.day)
    expect(page.locator("#later-month")).to_be_hidden()


@pytest.mark.sweep("America/Los_Angeles-2026-12-31 17:00")
@pytest.mark.parametrize(
    ("zone", "local_time"),
    [
        (WEST, "2026-12-31 17:00"),
        (EAST, "2027-01-01 09:00"),
        (WEST, "2028-02-29 23:30"),
        (WEST, "2027-03-14 23:30"),  # the clocks went forward that morning
        (EAST, "2029-04-01 00:30"),  # and here go back in a few hours
    ],
)
def test_the_calendar_and_the_history_show_the_player_s_day(page_at, zone, local_time):
    with page_at(zone, local_time) as (page, now):
        store_moves(page, 1, ["7H-7C"])
        page.request.post("/monte-carlo/1/resign")
        page.request.post("/spanish-monte/tables")
        for path in ("/monte-carlo/calendar", "/stats"):
            page.goto(path)
            expect_today(page, now)
        for path in ("/history", "/stats?game=spanish-monte"):
            page.goto(path)
            expect(page.locator(".history time")).to_have_text(f"{now.day} {now:%b %Y}")
        page.goto("/monte-carlo/daily")
        expect(page.locator("#day")).to_have_attribute("datetime", f"{now:%Y-%m-%d}")


@pytest.mark.sweep("Pacific/Auckland-2026-09-27 23:55")
@pytest.mark.parametrize(
    ("zone", "local_time"),
    [
        (WEST, "2026-12-31 23:55"),
        (EAST, "2026-11-30 23:55"),
        (WEST, "2026-11-01 23:55"),  # a day of 25 hours
        (EAST, "2026-09-27 23:55"),  # a day of 23
        ("America/Santiago", "2026-09-05 23:55"),  # the next day has no midnight
    ],
)
def test_a_calendar_left_open_over_midnight(page_at, zone, local_time):
    with page_at(zone, local_time) as (page, now):
        page.goto("/monte-carlo/calendar")
        expect_today(page, now)
        page.clock.fast_forward(10 * 60_000)
        tomorrow = now + timedelta(days=1)
        expect_today(page, tomorrow)
        page.click("[aria-current=date]")
        expect(page.locator("#day")).to_have_attribute("datetime", f"{tomorrow:%Y-%m-%d}")


def test_a_daily_won_just_before_the_player_s_midnight(page_at):
    with page_at(WEST, "2026-12-31 23:55") as (page, _):
        deal = int(page.request.get("/monte-carlo/daily/2026-12-31").url.rpartition("/")[2])
        store_moves(page, deal, coach.solve_deal(MONTE_CARLO, deal).moves)
        page.goto(f"/monte-carlo/{deal}")
        expect(page.locator("#daily")).to_contain_text("won · streak 1")
        expect(page.locator("[data-countdown]")).to_have_text(re.compile("^0 h [1-5] min$"))
        page.clock.fast_forward(10 * 60_000)
        expect(page.locator("#daily")).to_contain_text("to play · streak 1")
        page.click("#daily-ending >> text=Monte Carlo")
        expect(page.locator("#day")).to_have_attribute("datetime", "2027-01-01")
