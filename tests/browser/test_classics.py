"""FreeCell, Spider, Pyramid and TriPeaks, played in each way that a player can."""

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import cards_of, ends
from tests.browser.piles import drag, named, piles, piles_of
from tests.browser.playing import (
    add_latency,
    expect_board,
    start_and_end,
    stock_up,
    stored_log,
)
from tests.classic_lines import ONE_OF_EACH, winning_line
from tests.proxy import cut, mend

each_game = pytest.mark.parametrize("slug", ONE_OF_EACH)


@pytest.fixture
def page(new_page):
    return new_page((360, 640))


def parts_of(page, game, move):
    """What a player presses for a move: a card, and then any partner or pile."""
    if not (name := ends(move)[0]):
        return [named(page, name) for name in cards_of(move)]
    pile = game.rules.put_of(game.state, move).target
    return [named(page, name), page.locator(f"#pile{pile} > :last-child")]


def open_win(page, slug):
    """The solver's line names every move, so none must play itself."""
    page.request.post("/preferences", form={"open_cards_home": "off"})
    deal, line = winning_line(slug)
    page.goto(f"/{slug}/{deal}")
    return deal, line


def each_move(page, slug, each):
    """Yields a line's first and last moves, with their parts. Then the game must be won."""
    deal, line = open_win(page, slug)
    for version, move in start_and_end(page, deal, line, slug, each=each):
        game = Game.replay(GAMES[slug], deal, line[: version - 1])
        yield move, [] if move == "finish" else parts_of(page, game, move)
        expect_board(page, "version", version)
    expect(page.locator("#ending")).to_contain_text("A clean win")


@pytest.mark.lively
@pytest.mark.sweep("tripeaks")
@each_game
def test_a_game_is_won_by_tapping_without_waiting(page, slug):
    deal, line = open_win(page, slug)
    add_latency(page, 40)
    game = Game.replay(GAMES[slug], deal)
    for move in line:
        best = next((it for it in game.legal if ends(it)[0] == ends(move)[0] != ""), move)
        if move in ("stock", "finish"):
            page.click(f'[data-move="{move}"]')
        elif best != move:
            drag(page, *parts_of(page, game, move))
        else:
            for part in parts_of(page, game, move)[: 1 if ">" in move else 2]:
                part.click()
        game = game.play(move)
        assert game.version % 10 or piles(page) == piles_of(game)
    expect(page.locator("#ending")).to_contain_text("A clean win")


@pytest.mark.slow
@each_game
def test_a_game_is_won_by_dragging(page, slug):
    for move, parts in each_move(page, slug, each=8):
        if len(parts) == 2:
            drag(page, *parts)
        else:
            (parts[0] if parts else page.locator(f'[data-move="{move}"]')).click()


def walk_to(page, element):
    """By the arrow keys alone: along the piles, then up this one."""
    pile = element.evaluate("(element) => element.parentElement.id")
    for _ in range(32):
        page.keyboard.press("ArrowRight")
        if page.evaluate("document.activeElement.parentElement.id") == pile:
            break
    for _ in range(element.locator("~ .card").count()):
        page.keyboard.press("ArrowUp")
    expect(element).to_be_focused()


@pytest.mark.slow
@each_game
def test_a_game_is_won_by_keyboard(page, slug):
    for move, parts in each_move(page, slug, each=6):
        if not parts:
            page.keyboard.press(move[0])
        for part in parts:
            walk_to(page, part)
            page.keyboard.press("Space")
    expect(page.locator("#ending-heading")).to_be_focused()


@pytest.mark.slow
@each_game
def test_a_game_is_won_without_scripts(new_page, slug):
    page = new_page((360, 640), java_script_enabled=False)
    for move, parts in each_move(page, slug, each=6):
        first = parts[0] if parts else page.locator(f'[data-move="{move}"]')
        needs_a_second = first.get_attribute("value") != move
        first.click()
        if needs_a_second:
            expect(first).to_have_attribute("aria-pressed", "true")
            parts[1].click()


@pytest.mark.sweep("pyramid")
@each_game
def test_a_new_deal_is_played_with_no_signal_and_saved_afterwards(phone, proxy, slug):
    stock_up(phone, f"/{slug}/1")
    cut(proxy)
    phone.goto(f"/{slug}/new")
    phone.wait_for_selector("body:not(.blank)")
    game = Game.replay(GAMES[slug], int(phone.url.rpartition("/")[2]))
    move = "stock" if "stock" in game.legal else game.legal[0]
    (phone.locator("#stock") if move == "stock" else named(phone, ends(move)[0])).click()
    game = game.play(move, lone_cards_at_once=slug == "freecell")
    phone.reload()
    phone.wait_for_selector("body:not(.blank)")
    assert piles(phone) == piles_of(game)
    mend(proxy)
    expect_board(phone, "version", 1)
    assert stored_log(phone, game.deal) == list(game.log)
