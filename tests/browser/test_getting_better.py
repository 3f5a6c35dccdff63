"""The parts that come when they are ready: a rating, a review, and deals that suit the player."""

import pytest
from playwright.sync_api import expect

from app.solver import coach, levels
from tests.browser.playing import (
    SIZES,
    click_move,
    faults,
    in_batches,
    misfits,
    stock_up,
    store_moves,
    violations,
    wait_in_page,
)
from tests.building_lines import greedy_game
from tests.lines import MONTE_CARLO, WINS, eager_deals, eager_line
from tests.proxy import cut

SLOW_TO_REVIEW = 48  # at draw three: seconds of search


def store_quietly(page, deal, line, game="monte-carlo"):
    """Plays moves, and opens no page that would start work on them."""
    headers = {"content-type": "application/x-www-form-urlencoded"}
    for form in in_batches(list(line)):
        page.request.post(f"/{game}/{deal}/moves", data=form, headers=headers, max_redirects=0)


@pytest.mark.parametrize("size", SIZES[:2])
def test_an_ending_gains_its_rating_line_and_no_button_moves(new_page, size):
    page, (deal, line), held = new_page(size), WINS[0], []
    store_moves(page, deal, line[:-1])
    page.goto(f"/monte-carlo/{deal}")
    page.route(f"**/monte-carlo/{deal}", lambda route: held.append(route))
    with page.expect_request(f"**/monte-carlo/{deal}"):
        click_move(page, line[-1])
    button = page.locator("#ending .primary")
    before = button.bounding_box()
    page.unroute(f"**/monte-carlo/{deal}")
    expect(page.locator("#rating-line")).to_contain_text("? (up ")
    assert button.bounding_box() == pytest.approx(before, abs=1) and not misfits(page)
    rating = page.inner_text("#rating-line a").split()[-1]
    page.click("#rating-line a")
    expect(page.locator("[data-stat=rating]")).to_have_text(rating)


def test_the_statistics_and_the_history_fill_in_by_themselves(new_page):
    page = new_page(SIZES[0])
    page.goto("/privacy")
    for deal, line in eager_deals(MONTE_CARLO, "lost", 6) + WINS:
        store_quietly(page, deal, line)
    page.goto("/stats")
    expect(page.locator("#catching-up")).to_have_count(0, timeout=60_000)
    expect(page.locator("#rating")).to_contain_text("you would win about")
    expect(page.locator("#by-cause")).not_to_contain_text("Still")
    assert not violations(page) and not faults(page)
    page.goto("/history")
    expect(page.locator("[data-why]")).to_have_count(6)


def test_a_slow_review_shows_the_game_and_then_its_finding(new_page):
    page, path = new_page(SIZES[0]), f"/klondike-3/{SLOW_TO_REVIEW}"
    page.goto("/privacy")
    store_quietly(page, SLOW_TO_REVIEW, greedy_game("klondike-3", SLOW_TO_REVIEW).log, "klondike-3")
    assert "going through your game" in page.goto(f"{path}/review").text()
    expect(page.locator("[data-cause]")).to_be_visible(timeout=120_000)
    expect(page.locator("#searching")).to_have_count(0)
    page.click("#to-steps")
    expect(page.locator("#stepper input[type=range]")).to_be_visible()


def test_with_no_signal_a_new_deal_still_suits_the_rating(phone, proxy):
    stock_up(phone, "/monte-carlo/4242")  # a newcomer's, which are easy
    for deal in [n for n in range(1, 60) if levels.level_of(MONTE_CARLO, n) == "hard"][:8]:
        store_quietly(phone, deal, coach.solve_deal(MONTE_CARLO, deal).moves)
    phone.goto("/stats")
    expect(phone.locator("#rating")).to_contain_text("you would win about", timeout=60_000)
    phone.goto("/monte-carlo/4242")
    spares = "Object.entries(localStorage).filter(([key]) => key.startsWith('spare:'))"
    wait_in_page(phone, f"{spares}.some(([, spare]) => JSON.parse(spare).grade === 'hard')")
    cut(proxy)
    with phone.expect_navigation():
        phone.click("#new-deal button")
    expect(phone.locator("#difficulty")).to_contain_text("Hard")


def test_with_no_signal_a_review_says_why_it_does_not_switch_sides(new_page):
    page = new_page(SIZES[0])
    store_moves(page, 16, eager_line(MONTE_CARLO, 16)[0])
    page.goto("/monte-carlo/16/review")
    page.click("#yours")
    expect(page.locator("#yours")).to_have_attribute("aria-current", "true")
    wait_in_page(page, "!!window.htmx")
    expect(page.get_by_text("No connection.")).to_have_count(0)
    page.context.set_offline(True)
    page.click("#better")
    expect(page.locator(".toast")).to_contain_text("No connection.")
