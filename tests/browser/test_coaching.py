import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    SIZES,
    card,
    click_move,
    expect_board,
    misfits,
    store_moves,
    stored_log,
    violations,
)
from tests.lines import LOSSES, MONTE_CARLO, eager_line
from tests.servers import Server

LESSON = ("7H-7S 4D-4S", "5H-5S stock JD-JS", "6C-6S stock AC-AS AD-AH stock 4D-4H")


def test_a_hint_by_key(page):
    page.goto("/monte-carlo/1")
    page.keyboard.press("h")
    expect(page.locator("[data-hint]")).to_have_count(2)
    expect(page.locator("#announcer")).to_contain_text("Hint: Take")
    assert violations(page) == []


BUSY_TWICE = """
from app.machinery.searches import Busy
from app.services.solitaire import coaching
real, refusals = coaching.hint, [1, 2]
async def hint(*args):
    if refusals and refusals.pop():
        raise Busy
    return await real(*args)
coaching.hint = hint
"""


@pytest.mark.slow
@pytest.mark.parametrize("moves_on", [False, True])
def test_a_busy_hint_is_asked_for_again_until_the_player_moves(new_page, sqlite_url, moves_on):
    with Server(sqlite_url, before=BUSY_TWICE) as server:
        page = new_page(base_url=server.url)
        page.goto("/monte-carlo/1")
        page.keyboard.press("h")
        waiting = page.get_by_text("The coach is busy just now. The hint is waiting.").first
        expect(waiting).to_be_visible()
        if moves_on:
            click_move(page, "7H-7C")
        expect(page.locator("#board")).to_have_attribute("data-version", "1", timeout=30_000)
        expect(page.locator("[data-hint]")).to_have_count(0 if moves_on else 2)
        expect(waiting).to_be_hidden()


def test_a_hint_shows_one_move_at_a_time_and_the_round_on_request(page):
    def marked():
        """The cards with a ring, or with a badge, that can be seen."""
        return page.evaluate(
            """() => [...document.querySelectorAll("[data-card]")].filter((card) => {
                const { content, display } = getComputedStyle(card, "::after");
                const hasRing = getComputedStyle(card.firstChild).boxShadow.includes("0px 3px");
                return hasRing || (content !== "none" && display !== "none");
            }).map((card) => card.dataset.card).sort().join("-")"""
        )

    page.goto("/monte-carlo/22")
    for follows in (False, True):
        page.click("[data-action=hint]")
        page.wait_for_selector("[data-plan]")
        *takes, _ = page.get_attribute("#board", "data-plan").split()
        for move in takes:
            version = int(page.get_attribute("#board", "data-version"))
            expect(page.locator("[data-step]:visible")).to_have_attribute("data-step", move)
            assert marked() == move
            click_move(page, move)
            expect_board(page, "version", version + 1)
        expect(page.locator("#message")).to_have_text("Consolidate. Why?", use_inner_text=True)
        expect(page.locator("#stock[data-ui-next]")).to_be_visible()
        assert marked() == ""
        page.click("#why summary")
        expect(page.locator("#game[data-ui-why]")).to_be_visible()
        assert marked() == "8H-8S-AH-AS-TC-TD"
        click_move(page, "stock" if follows else "undo")
        expect(page.locator("#why, [data-ui-why], [data-ui-next]")).to_have_count(0)
        assert marked() == ""


@pytest.mark.parametrize(
    ("path", "moves", "said"),
    [
        (
            "/monte-carlo/5",
            ["3C-3H"],
            "The Kings will meet. The twos and the nines will still touch.",
        ),
        ("/thirteens/2", ["2D-JD", "2C-JS"], "four"),
    ],
)
def test_peek_says_which_cards_will_meet(page, path, moves, said):
    page.goto(path)
    for move in moves:
        click_move(page, move)
    expect_board(page, "version", len(moves))
    page.click("#peek")
    expect(page.locator("#message")).to_contain_text(said)


def test_an_ending_that_the_coach_was_late_for_gains_its_way_back(page):
    *line, last = eager_line(MONTE_CARLO, 16)[0]
    store_moves(page, 16, line)
    page.goto("/monte-carlo/16")

    def without_the_finding(route):
        reply = route.fetch()
        late, found = re.subn(r'(?s)<button id="to-mistake".*?</button>', "", reply.text())
        assert found or "data-pending" in late  # on a busy machine, the coach really is late
        route.fulfill(response=reply, body=late.replace('id="ending"', 'id="ending" data-pending'))

    page.route("**/moves", without_the_finding)
    click_move(page, last)
    expect(page.locator("#to-mistake")).to_be_visible()
    expect(page.locator("#ending[data-pending]")).to_have_count(0)


def test_an_ending_is_asked_for_until_the_coach_has_answered(page):
    *line, last = eager_line(MONTE_CARLO, 16)[0]
    store_moves(page, 16, line)
    page.clock.install()
    page.goto("/monte-carlo/16")
    asked = []

    def still_pending(route):
        reply = route.fetch()
        asked.append(route.request.url)
        late = reply.text().replace('id="ending"', 'id="ending" data-pending')
        route.fulfill(response=reply, body=late if len(asked) < 9 else reply.text())

    page.route("**/monte-carlo/16**", still_pending)
    click_move(page, last)
    expect(page.locator("#ending[data-pending]")).to_have_count(1)
    for _ in range(2000):
        page.clock.run_for(1000)
        if not page.locator("#ending[data-pending]").count():
            break
    assert len(asked) >= 9 and not page.locator("#ending[data-pending]").count()


def test_a_hinted_round_is_still_shown_after_a_reload_and_counts_once(page):
    page.goto("/monte-carlo/22")
    page.click("[data-action=hint]")
    expect_board(page, "version", 1)
    first, second, *_ = page.get_attribute("#board", "data-plan").split()
    click_move(page, first)
    expect_board(page, "version", 2)
    page.reload()
    expect(card(page, second[:2])).to_have_attribute("data-hint-take", "1")
    with page.expect_response("**/hint"):
        page.click("[data-action=hint]")
    expect(page.locator("#message")).to_contain_text("onsolidate")
    click_move(page, second)
    expect_board(page, "version", 3)
    expect(page.locator("#message")).to_contain_text("onsolidate")
    assert stored_log(page, 22) == ["hint", first, second]


def test_thirteens_draws_a_jack_s_value_and_does_the_sum(page):
    page.goto("/thirteens/1")
    badge = "face => getComputedStyle(face, '::after').content"
    assert [card(page, c).locator(".face").evaluate(badge) for c in ("JD", "9H")] == [
        '"11"',
        "none",
    ]
    click_move(page, "AD-JD")
    expect(page.locator("#message")).to_have_text("11 + 1 = 12; a Jack needs a 2.")
    page.reload()
    click_move(page, "JD-2S")
    expect(page.locator("#message")).to_have_text("The Jack and the two don't touch.")


@pytest.mark.slow
@pytest.mark.parametrize("javascript", [True, False])
def test_a_newcomer_takes_the_lesson_and_comes_back_to_their_deal(new_page, javascript):
    page = new_page(SIZES[0], java_script_enabled=javascript, reduced_motion="reduce")
    page.goto("/monte-carlo/7")
    page.click("text=Learn in a minute")
    for step, line in enumerate(LESSON, 1):
        expect(page.locator(".facts")).to_contain_text(f"Step {step} of 3")
        for version, move in enumerate(line.split(), 1):
            click_move(page, move)
            expect_board(page, "version", version)
        assert not javascript or (misfits(page), violations(page)) == ([], [])
        page.click("#ending .primary")
    page.wait_for_url("**/monte-carlo/7")


def test_the_play_button_runs_to_the_end_and_stops(page):
    deal, line = LOSSES[0]
    store_moves(page, deal, line)
    page.goto(f"/monte-carlo/{deal}/review?step={len(line) - 2}")
    page.click("#play")
    expect(page.locator("#caption")).to_contain_text(f"After move {len(line)} of {len(line)}")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


@pytest.mark.slow
@pytest.mark.lively
def test_stepping_through_a_review_and_trying_again(page):
    deal, line = LOSSES[0]
    store_moves(page, deal, line)
    page.goto(f"/monte-carlo/{deal}/review?step=0")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.click("#earlier")
    expect(page.locator("#caption")).to_contain_text(f"Before move 3 of {len(line)}")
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


def test_peek_never_names_the_same_ranks_twice(page):
    line = ["2C-JS", "5D-8C", "stock", "4D-9C", "2D-JD", "stock", "4H-9D"]
    store_moves(page, 2, line, "thirteens")
    page.goto("/thirteens/2")
    page.click("#peek")
    expect(page.locator("#message")).to_have_text("Six + seven and Ace + Queen will meet.")


def test_a_puzzle_s_dead_end_invites_no_consolidation(page):
    page.goto("/monte-carlo/puzzles/1")
    for move in ("TS-TC", "4H-4C"):
        click_move(page, move)
    expect_board(page, "version", 2)
    expect(page.locator("#stock")).to_have_attribute("data-ui-invites", "true")
    page.click("[data-action=hint]")
    expect(page.locator("#message")).to_contain_text("No win is left")
    expect(page.locator("#stock")).to_have_attribute("data-ui-invites", "false")
