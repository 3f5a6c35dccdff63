"""FreeCell, Spider, Pyramid and TriPeaks, and what is particular to each table."""

from itertools import count

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import ends
from tests.browser.piles import drag, named, piles, piles_of, reach
from tests.browser.playing import (
    card,
    store_moves,
)
from tests.classic_lines import hasty_game, stalled_game, winning_line


@pytest.fixture
def page(new_page):
    return new_page((360, 640))


def test_freecell_sends_safe_cards_home_and_a_drag_chooses_the_cell(page):
    page.goto("/freecell/1")
    drag(page, card(page, "3D"), page.locator("#pile10"))
    card(page, "2C").click()
    expected = [[], [], ["3D"], [], ["2C"], [], [], ["AS"]]
    assert piles(page)[8:] == expected
    reach(page, 2)
    page.reload()
    assert piles(page)[8:] == expected


def test_a_tap_prefers_spider_s_own_suit_and_offers_the_other(page):
    deal = next(deal for deal in range(1, 99) if two_places(deal))
    own, other = two_places(deal)
    page.goto(f"/spider-2/{deal}")
    named(page, ends(own)[0]).click()
    reach(page, 1)
    assert piles(page) == piles_of(Game.replay(GAMES["spider-2"], deal, [own]))
    page.click("#message .other")
    reach(page, 2)
    assert piles(page) == piles_of(Game.replay(GAMES["spider-2"], deal, [other]))


def two_places(deal):
    """The only two moves of some card, if its own suit lies to the right of the other."""
    game = Game.replay(GAMES["spider-2"], deal)
    for name in (ends(move)[0] for move in game.legal[:-1]):
        moves = [move for move in game.legal if move.startswith(name)]
        if len(moves) == 2 and moves != sorted(moves):
            assert game.state.piles[int(moves[0][-1])][-1][1] == name[1]
            return moves
    return None


@pytest.mark.parametrize(
    ("path", "presses", "why"),
    [
        ("/freecell/1", ["JD"], "is covered. Cards move together only if they go down, red and"),
        ("/pyramid/1", ["3C", "5C"], "5 + 3 = 8; a 5 needs an 8."),
        ("/tripeaks/1", ["9D"], "The nine of diamonds goes only on an 8 or a 10."),
        ("/tripeaks/1", ["4H"], "A card that is on the waste stays there."),
    ],
)
def test_a_wrong_tap_teaches(page, path, presses, why):
    page.goto(path)
    for name in presses:
        card(page, name).click(position={"x": 8, "y": 8})
    expect(page.locator("#message.refused")).to_contain_text(why)


def test_a_run_that_is_too_long_is_refused_as_the_server_would(page):
    game, move, why = run_that_is_too_long()
    store_moves(page, game.deal, game.log, "freecell")
    page.goto(f"/freecell/{game.deal}")
    drag(page, *(card(page, name) for name in ends(move)))
    expect(page.locator("#message.refused")).to_have_text(why)
    assert piles(page) == piles_of(game)


def run_that_is_too_long():
    rules = GAMES["freecell"]
    for ended in (hasty_game("freecell", deal) for deal in count(1)):
        for game in map(ended.as_at, range(1, ended.version)):
            wanted = rules.wanted(game.state, rules.tableau).items()
            tops = ((name, game.state.piles[piles[0]][-1:]) for name, piles in wanted)
            for move in (f"{name}>{top[0]}" for name, top in tops if top):
                why = rules.refusal(game.state, move)
                if move not in game.legal and why.code == "too long a run":
                    return game, move, str(why)
    return None


@pytest.mark.parametrize("slug", ["freecell", "spider-2", "pyramid"])
def test_a_stalled_game_says_so_with_no_signal_and_offers_undo_and_give_up(page, slug):
    game, stalled = stalled_game(slug), page.locator("#stalled")
    store_moves(page, game.deal, game.log, slug)
    page.goto(f"/{slug}/{game.deal}")
    page.context.set_offline(True)
    stalled.get_by_text("Undo").click()
    expect(stalled).to_be_hidden()
    page.click("[data-move=redo]")
    expect(page.locator("#announcer")).to_contain_text("No move gets any further")
    page.context.set_offline(False)
    expect(page.locator("#game")).not_to_have_attribute("data-ui-settling", "")
    stalled.get_by_text("Give up").click()
    expect(page.locator("#ending h2")).to_have_text("You gave up")
    expect(stalled).to_be_hidden()


def test_spider_s_full_runs_show_at_once_and_go_with_an_undo(page):
    deal, line = winning_line("spider")
    games = (Game.replay(GAMES["spider"], deal, line[:made]) for made in count())
    game = next(game for game in games if game.state.gone)
    store_moves(page, deal, game.log, "spider")
    page.goto(f"/spider/{deal}")
    page.context.set_offline(True)
    kings = page.get_by_role("group", name="Full runs").get_by_role("img", name="King of spades")
    for action, runs in (("undo", 0), ("redo", len(game.state.gone) // 13)):
        page.click(f"[data-move={action}]")
        expect(kings).to_have_count(runs)
        expect(page.locator("#whole-runs > *")).to_have_count(8)


def test_pyramid_s_stock_is_turned_by_dragging_its_card_to_the_waste(page):
    page.goto("/pyramid/1")
    drag(page, card(page, "AC"), card(page, "4H"))
    reach(page, 1)
    assert piles(page) == piles_of(Game.replay(GAMES["pyramid"], 1, ["stock"]))


def test_a_double_click_turns_one_card_of_a_stock_that_can_run_out(page):
    page.goto("/tripeaks/1")
    page.evaluate(
        """() => [1, 2].forEach((detail) => document.getElementById("stock")
            .dispatchEvent(new MouseEvent("click", {detail, bubbles: true, cancelable: true})))"""
    )
    assert piles(page) == piles_of(Game.replay(GAMES["tripeaks"], 1, ["stock"]))


def test_the_run_and_the_pass_are_counted_with_no_signal(page):
    page.goto("/tripeaks/1")
    page.context.set_offline(True)
    for name in ("3C", "4C", "5C"):
        card(page, name).click()
    expect(page.locator("#pile28")).to_have_attribute("data-caption", "Run of 3")
    page.context.set_offline(False)
    store_moves(page, 1, ["stock"] * 23, "pyramid")
    page.goto("/pyramid/1")
    page.context.set_offline(True)
    page.get_by_text("Next pass").click()
    expect(page.locator("#pile28")).to_have_attribute("data-caption", "Stock\nPass 2 of 3")
