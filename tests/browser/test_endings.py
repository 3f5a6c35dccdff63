"""A win's moment, a loss beside its cards, and the way out of a puzzle's dead end."""

from random import Random

import pytest
from playwright.sync_api import expect

from app.engine.game import Game
from tests.browser.playing import (
    SIZES,
    click_move,
    expect_board,
    stock_up,
    store_moves,
    wait_in_page,
)
from tests.browser.tours import DEAD_END, MAIN_LOOKS, PUZZLE, each_look
from tests.building_lines import greedy_deal, until_finish
from tests.lines import LOSSES, MONTE_CARLO, WINS
from tests.proxy import cut

# Notes, in order, each change in what is happening.
WATCH = """() => {
    window.seen = [];
    (function look() {
        const state = [
            document.getElementById("cards").getAnimations({subtree: true}).length && "landing",
            document.querySelector(".shower") && "flying",
            [...document.querySelectorAll(".ending")].some(
                (panel) => panel.checkVisibility({opacityProperty: true})) && "panel",
        ].filter(Boolean).join();
        if (state && state !== seen.at(-1)) seen.push(state);
        requestAnimationFrame(look);
    })();
}"""
IN_READING_ORDER = """() => [...document.querySelectorAll("[data-stack]")].sort((...piles) => {
    const [one, other] = piles.map((pile) => pile.getBoundingClientRect());
    return one.y - other.y || one.x - other.x;
}).map((pile) => pile.id)"""
COVERED_CARDS = """() => {
    const panel = document.querySelector(".ending:not([hidden])").getBoundingClientRect();
    return [...document.querySelectorAll(".card .face")].filter((face) => {
        const { left, right, top, bottom } = face.getBoundingClientRect();
        return left < panel.right && right > panel.left && top < panel.bottom && bottom > panel.top;
    }).length;
}"""


def test_finish_lands_its_cards_then_the_pack_flies_and_then_the_panel_comes(new_page):
    page = new_page(SIZES[0], reduced_motion="no-preference")
    deal, line = greedy_deal("klondike", "won")
    store_moves(page, deal, until_finish("klondike", deal, line), "klondike")
    page.goto(f"/klondike/{deal}")
    page.evaluate(WATCH)
    page.click("#finish")
    wait_in_page(page, "seen.includes('panel')")
    # A busy machine may draw no frame of a stage, but never two stages at once.
    assert page.evaluate("seen") in (["landing", "flying", "panel"], ["landing", "panel"])


def test_a_tap_skips_the_flying_cards_and_presses_nothing(new_page):
    page = new_page(SIZES[0], reduced_motion="no-preference", has_touch=True)
    deal, line = WINS[0]
    store_moves(page, deal, line[:-1])
    page.goto(f"/monte-carlo/{deal}")
    page.clock.install()
    # The cards stay in the air until they are skipped.
    page.evaluate("""() => new MutationObserver(() => document.querySelector(".shower")
        ?.getAnimations({subtree: true}).forEach((flight) => flight.pause())
    ).observe(document.body, {childList: true})""")
    click_move(page, line[-1])
    page.wait_for_selector(".shower")
    expect_board(page, "status", "won")
    expect(page.locator("#ending")).to_have_css("opacity", "0")
    page.clock.fast_forward(1000)
    box = page.locator("#ending .primary").bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.locator("#ending")).to_have_css("opacity", "1")
    expect(page.locator(".shower, .skip")).to_have_count(0)
    assert page.url.endswith(f"/{deal}")


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_loss_leaves_every_card_in_view_and_a_daily_s_offers_its_rescue(page, is_offline):
    page.goto("/klondike/daily/2026-12-25", wait_until="networkidle")
    page.click("#stock")
    expect_board(page, "version", 1)
    page.context.set_offline(is_offline)
    page.click("header [popovertarget=menu]")
    page.click("[data-asks=resign]")
    page.click("[data-action=resign]")
    main = page.locator(f"{'#foreseen' if is_offline else '#ending'} .primary:visible")
    expect(main).to_have_text("Keep playing")
    for look in each_look(page, MAIN_LOOKS):
        assert page.evaluate(COVERED_CARDS) == 0, look
    main.click()
    expect(page.locator(".ending:visible")).to_have_count(0)


@pytest.mark.slow
def test_a_daily_s_rescue_is_offered_with_no_signal_until_another_game_ends(phone, proxy):
    def lose():
        phone.wait_for_selector("#cards [tabindex]")
        for move in losing_line(int(phone.url.split("/")[-1])):
            click_move(phone, move)

    stock_up(phone, "/monte-carlo/daily")
    daily, main = phone.url, phone.locator(".ending .primary:visible")
    lose()
    expect_board(phone, "status", "lost")
    cut(proxy)
    phone.reload()
    expect(main).to_have_text("Try again")
    main.click()
    lose()
    expect(main).to_have_text("Try again")
    phone.goto("/monte-carlo/new")
    lose()
    expect(main).to_have_text("New deal")
    phone.goto(daily)
    expect(main).to_have_text("New deal")


def losing_line(deal):
    """Random play of Monte Carlo, tried until it loses."""
    chance = Random(deal)
    while True:
        game = Game.replay(MONTE_CARLO, deal)
        while game.legal:
            game = game.play(chance.choice(game.legal))
        if game.status == "lost":
            return game.log


def test_taps_that_were_meant_for_the_stock_press_nothing_on_the_loss(new_page):
    page = new_page(SIZES[0], has_touch=True)
    deal, line = greedy_deal("klondike-3", "lost")
    store_moves(page, deal, [*line, "undo"], "klondike-3")
    page.clock.install()
    page.goto(f"/klondike-3/{deal}", wait_until="networkidle")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    order = page.evaluate(IN_READING_ORDER)
    click_move(page, "redo")
    page.wait_for_selector("#ending")
    assert page.evaluate(IN_READING_ORDER) == order
    why = page.locator("#ending a[href$=review]")
    for pause in (350, 350, 350, 700):
        box = why.bounding_box()  # it moves if the coach's answer comes late
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.clock.run_for(pause)
        assert page.url.endswith(f"/{deal}")
    page.clock.resume()
    page.wait_for_selector("#ending:not([data-pending])")
    why.tap()
    page.wait_for_url("**/review")


def test_a_review_switches_between_yours_and_better_on_one_board(page):
    deal, line = LOSSES[1]
    store_moves(page, deal, line)
    page.goto(f"/monte-carlo/{deal}/review", wait_until="networkidle")
    expect(page.locator("#sentence")).to_contain_text("will meet")
    page.click("#yours")
    expect(page.locator("#sentence")).to_contain_text("lost the game")
    expect(page.locator("#yours")).to_be_focused()
    assert [page.locator(it).count() for it in (".piles", "[data-played]", "svg rect")] == [1, 2, 0]


def test_undo_in_a_puzzle_s_dead_end_goes_back_to_the_choice(page):
    page.goto(f"/monte-carlo/puzzles/{PUZZLE}")
    task = page.inner_text("#message")
    for move in DEAD_END:
        click_move(page, move)
    page.wait_for_selector("#to-choice")
    click_move(page, "undo")
    expect_board(page, "version", 2 * len(DEAD_END))
    expect(page.locator("#message")).to_have_text(task)
