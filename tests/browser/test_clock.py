"""The time played runs only while the table is in view."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.playing import (
    click_move,
    expect_board,
)

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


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
