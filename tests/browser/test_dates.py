"""Dates are the player's: at month ends and clock changes, east and west of UTC."""

import re
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from app.services.learning import daily_puzzle
from app.solver import coach, puzzles
from tests.browser.playing import store_moves
from tests.lines import MONTE_CARLO
from tests.servers import Server

WEST, EAST = "America/Los_Angeles", "Pacific/Auckland"
# The server's clock is ahead by the number of seconds in a file.
WITH_A_MOVABLE_CLOCK = """
import pathlib, time
real, ahead = time.time, pathlib.Path({!r})
time.time = lambda: real() + float(ahead.read_text())
"""

pytestmark = pytest.mark.xdist_group("dates")  # so that their server starts once


@pytest.fixture(scope="module")
def server_at(chromium, tmp_path_factory):
    """A function that sets a server's clock to a moment, and returns the server."""
    folder = tmp_path_factory.mktemp("dates")
    ahead, draft = folder / "ahead", folder / "draft"

    def set_clock(moment):
        draft.write_text(str(moment.timestamp() - time.time()))
        draft.replace(ahead)  # the server may read it at any time
        return server

    ahead.write_text("0")
    before = WITH_A_MOVABLE_CLOCK.format(str(ahead))
    with Server(f"sqlite:///{folder / 'monte.db'}", before=before) as server:
        yield set_clock


@pytest.fixture
def page_at(new_page, server_at):
    """A function that opens a page at a local time in a zone. It returns the page and the time."""

    def visit(zone, local_time):
        now = datetime.fromisoformat(local_time).replace(tzinfo=ZoneInfo(zone))
        page = new_page(base_url=server_at(now).url, timezone_id=zone)
        page.clock.install(time=now)
        return page, now

    return visit


def expect_today(page, day):
    expect(page.locator("#month")).to_have_text(f"{day:%B %Y}")
    expect(page.locator("[aria-current=date]")).to_have_attribute("data-day", f"{day:%Y-%m-%d}")
    expect(page.locator("[data-day][href]")).to_have_count(day.day)
    expect(page.locator("#later-month")).to_be_hidden()


@pytest.mark.slow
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
    page, now = page_at(zone, local_time)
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
    page, now = page_at(zone, local_time)
    page.goto("/monte-carlo/calendar")
    expect_today(page, now)
    page.clock.fast_forward(10 * 60_000)
    tomorrow = now + timedelta(days=1)
    expect_today(page, tomorrow)
    page.click("[aria-current=date]")
    expect(page.locator("#day")).to_have_attribute("datetime", f"{tomorrow:%Y-%m-%d}")


def test_a_daily_won_just_before_the_player_s_midnight(page_at):
    page, _ = page_at(WEST, "2026-12-31 23:55")
    deal = int(page.request.get("/monte-carlo/daily/2026-12-31").url.rpartition("/")[2])
    store_moves(page, deal, coach.solve_deal(MONTE_CARLO, deal).moves)
    page.goto(f"/monte-carlo/{deal}")
    expect(page.locator("#daily")).to_contain_text("won · streak 1")
    expect(page.locator("[data-countdown]")).to_have_text(re.compile("^0 h [1-5] min$"))
    page.clock.fast_forward(10 * 60_000)
    expect(page.locator("#daily")).to_contain_text("Today's deal · streak 1")
    page.click("#daily-ending >> text=Monte Carlo")
    expect(page.locator("#day")).to_have_attribute("datetime", "2027-01-01")


@pytest.mark.parametrize(
    ("zone", "local_time"), [(WEST, "2026-12-31T23:50"), (EAST, "2027-01-01T00:10")]
)
def test_the_daily_puzzle_is_of_the_players_day(page_at, zone, local_time):
    page, now = page_at(zone, local_time)
    page.goto("/monte-carlo/puzzles/daily")
    expect(page).to_have_url(f"/monte-carlo/puzzles/{daily_puzzle.number_for(now.date())}")
    expect(page.locator("#day")).to_have_attribute("datetime", f"{now:%Y-%m-%d}")


def test_a_solved_daily_puzzle_gives_way_to_the_next_at_midnight(page_at, server_at):
    page, now = page_at(WEST, "2026-12-31T23:50")
    number = daily_puzzle.number_for(now.date())
    win = coach.adviser(MONTE_CARLO).solve(puzzles.puzzle(number)).moves
    store_moves(page, number, win, "monte-carlo/puzzles")
    page.goto("/monte-carlo/puzzles")
    link = page.locator("#daily-puzzle")
    expect(link).to_contain_text("solved")
    server_at(later := now + timedelta(minutes=20))
    page.clock.fast_forward("20:00")
    expect(link).not_to_contain_text("solved")
    link.click()
    expect(page).to_have_url(f"/monte-carlo/puzzles/{daily_puzzle.number_for(later.date())}")
