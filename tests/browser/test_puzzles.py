"""A mistake's puzzle begins in the middle of a game, and the page plays it by the same rules."""

from playwright.sync_api import expect

from app.engine.game import Game
from app.engine.moves import STOCK
from tests.browser.piles import named, piles, piles_of, reach, tap, target
from tests.browser.playing import expect_board, misfits, store_moves, violations
from tests.mistakes import slip_in


def open_puzzle(page, slip):
    """Loses by the slip, and follows the review's link."""
    game, slug = slip.game, slip.game.rules.slug
    store_moves(page, game.deal, game.log, slug)
    page.request.post(f"/{slug}/{game.deal}/resign")
    page.goto(f"/{slug}/{game.deal}/review")
    expect(page.locator(f'a[href^="{slip.path}"]')).to_be_attached()
    page.goto(slip.path)
    return Game.from_position(game.rules, game.deal, slip.start)


def test_on_a_phone_a_wrong_move_leads_back_and_the_keyboard_plays_a_hint(new_page):
    page, slip = new_page((360, 640), has_touch=True), slip_in("freecell")
    game = open_puzzle(page, slip)
    assert (misfits(page), violations(page)) == ([], [])
    tap(page, slip.game.moves[-1])
    expect(page.locator("#announcer")).to_contain_text("No win is left")
    assert misfits(page) == []
    page.tap("#to-choice")
    reach(page, 2)
    assert piles(page) == piles_of(game)
    page.keyboard.press("h")
    expect(page.locator("#announcer")).to_contain_text("Hint:")
    move = page.locator("#board").get_attribute("data-plan")
    named(page, move.split(">")[0]).press("Enter")
    expect(page.locator("#message")).to_contain_text("That keeps the win")


def test_it_plays_without_scripts(new_page):
    page, slip = new_page((360, 640), java_script_enabled=False), slip_in("freecell")
    open_puzzle(page, slip)
    move = slip.game.moves[-1]
    card = named(page, move.split(">")[0])
    has_one_place = card.get_attribute("value") == move
    card.click()
    if not has_one_place:
        expect(card).to_have_attribute("aria-pressed", "true")
        target(page, move).click()
    page.click("#to-choice")
    expect_board(page, "version", 2)
    expect(page.locator("#message")).to_contain_text("Find another way")


def test_the_page_foresees_the_last_redeal(page):
    slip = slip_in("la-belle-lucie", (8, 36))
    game = open_puzzle(page, slip)
    assert game.state.redeals == 1
    page.route("**/moves", lambda route: route.abort())
    page.click("#stock")
    expect(page.locator("#stock-count")).to_have_text("0")
    assert piles(page) == piles_of(game.play(STOCK))


def test_spider_keeps_the_runs_that_left_before_the_puzzle(page):
    game = open_puzzle(page, slip_in("spider", (5, 87)))
    runs = len(game.state.gone) // 13
    page.keyboard.press("h")
    reach(page, 1)
    assert page.locator("#whole-runs .face").count() == runs > 0
