"""Klondike and La Belle Lucie, played in each way that a player can."""

from itertools import count

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import ends
from tests.browser.piles import choices, drag, piles, piles_of, reach, tap, target
from tests.browser.playing import (
    add_latency,
    card,
    expect_board,
    start_and_end,
    store_moves,
    stored_log,
)
from tests.building_lines import greedy_deal, greedy_game, until_finish
from tests.lines import BUILDING_GAMES

every_game = pytest.mark.parametrize("slug", BUILDING_GAMES)
# Deals that greedy play wins in few moves.
SHORT_WINS = {"klondike": 80, "klondike-3": 124, "la-belle-lucie": 53}
TWO_QUEENS = ["AH>home", "AS>home"]  # in deal 1, the Jack of spades can then go on either


@pytest.fixture
def page(new_page):
    """Small and still, since a whole game is a great deal of painting."""
    return new_page((360, 640), reduced_motion="reduce")


def winning(slug):
    deal = SHORT_WINS[slug]
    line = greedy_game(slug, deal).log
    return deal, [*until_finish(slug, deal, line), "finish"]


def expect_a_clean_win(page, deal):
    expect(page.locator("#ending h2")).to_have_text("You won!")
    expect(page.locator("#ending")).to_contain_text("A clean win")
    assert stored_log(page, deal)[-1].count(">home") > 1


@pytest.mark.lively
@pytest.mark.sweep("klondike-3")
@every_game
def test_a_game_is_won_by_tapping_without_waiting(new_page, slug):
    page, (deal, line) = new_page((360, 640)), winning(slug)
    page.goto(f"/{slug}/{deal}")
    add_latency(page, 40)
    for move in line:
        if move == "stock" and not GAMES[slug].has_stock_pile:
            expect(page.locator("[data-down]")).to_have_count(0)  # or it would be a double click
        tap(page, move)
    expect_a_clean_win(page, deal)
    assert stored_log(page, deal)[:-1] == line[:-1]


@pytest.mark.slow
def test_a_game_is_won_by_dragging(page):
    deal, line = winning("klondike")
    page.goto(f"/klondike/{deal}")
    for version, move in start_and_end(page, deal, line, "klondike", each=20):
        if name := ends(move)[0]:
            drag(page, card(page, name), target(page, move))
        else:
            page.click(f'[data-move="{move}"]')
        reach(page, version)
    expect_a_clean_win(page, deal)


# How many piles lie between the focus and a card, and how many cards lie on it.
STEPS = """(card) => {
    const number = (pile) => pile.matches(".spread")
        ? 1000 + Number(pile.dataset.stack)
        : pile.getBoundingClientRect().x;
    const piles = [...document.querySelectorAll("[data-stack]:has(button), #cards #stock")]
        .sort((one, other) => number(one) - number(other));
    const at = (element) => piles.indexOf(element.closest("[data-stack], #stock"));
    const above = [...card.parentElement.children].reverse().indexOf(card);
    return [at(card) - at(document.activeElement), above];
}"""


def walk_to(page, element):
    """By the arrow keys alone: along the piles, then up this one."""
    across, up = element.evaluate(STEPS)
    keys = ["ArrowRight" if across > 0 else "ArrowLeft"] * abs(across)
    for key in (keys or ["ArrowRight", "ArrowLeft"]) + ["ArrowUp"] * up:
        page.keyboard.press(key)
    expect(element).to_be_focused()


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["klondike-3", "la-belle-lucie"])
def test_a_game_is_won_by_keyboard(page, slug):
    deal, line = winning(slug)
    page.goto(f"/{slug}/{deal}")
    page.keyboard.press("ArrowRight")
    for version, move in enumerate(line, 1):
        if not (name := ends(move)[0]):
            page.keyboard.press(move[0])
        else:
            walk_to(page, card(page, name))
            if version % 2 and choices(page)[name].startswith(move):
                page.keyboard.press("Enter")
            else:
                page.keyboard.press("Space")
                walk_to(page, target(page, move))
                page.keyboard.press("Space")
        reach(page, version)
    expect_a_clean_win(page, deal)
    expect(page.locator("#ending-heading")).to_be_focused()


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["klondike-3", "la-belle-lucie"])
def test_a_game_is_won_without_scripts(new_page, slug):
    page, (deal, line) = new_page((360, 640), java_script_enabled=False), winning(slug)
    page.goto(f"/{slug}/{deal}")
    for version, move in start_and_end(page, deal, line, slug, each=15):
        if not (name := ends(move)[0]):
            page.click(f'[data-move="{move}"]')
        elif card(page, name).get_attribute("value") == move:
            card(page, name).click()
        else:
            card(page, name).click()
            expect(card(page, name)).to_have_attribute("aria-pressed", "true")
            target(page, move).click()
        expect_board(page, "version", version)
    expect_a_clean_win(page, deal)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("automatic", "slug"), [(True, "klondike"), (True, "klondike-3"), (False, "la-belle-lucie")]
)
def test_the_page_foresees_what_the_server_will_say(page, slug, automatic):
    """Each move is made offline. All but the cards that it turns up must already be right."""
    deal, line = greedy_deal(slug, "won")
    page.request.post("/preferences", form={"safe_cards_home": "on" if automatic else "off"})
    page.goto(f"/{slug}/{deal}", wait_until="networkidle")
    game, compared = Game.replay(GAMES[slug], deal), 0
    for move in line[:48]:
        if move not in game.legal:
            continue
        before, game = game, game.play(move, lone_cards_at_once=automatic)
        page.context.set_offline(True)
        tap(page, move)
        foreseen = piles(page), choices(page)
        page.context.set_offline(False)
        reach(page, game.version)
        assert piles(page) == piles_of(game)
        if hidden(before) == hidden(game):
            assert foreseen == (piles(page), choices(page)), move
            compared += 1
    assert compared >= 10


def hidden(game):
    view = game.rules.view(game.state)
    return str(view).count("??"), view.redeals


def test_a_stock_that_has_been_seen_turns_offline_and_undo_turns_it_back(page):
    game = Game.replay(GAMES["klondike-3"], 1, ["stock"] * 8)
    store_moves(page, 1, game.log, "klondike-3")
    page.goto("/klondike-3/1", wait_until="networkidle")
    page.context.set_offline(True)
    expect(page.locator("#stock")).to_have_accessible_name(
        "The stock is empty. Turn the waste over."
    )
    for move in ["stock"] * 4 + ["undo"] * 6 + ["redo"]:
        tap(page, move)
        game = game.play(move)
        assert piles(page) == piles_of(game)
        assert page.inner_text("#stock-count") == str(len(game.state.piles[-1]))
    page.context.set_offline(False)
    expect_board(page, "version", game.version)
    assert piles(page) == piles_of(game)


def test_the_stock_turns_at_once_whether_or_not_its_cards_have_been_seen(page):
    page.goto("/klondike/1")
    for version, move in enumerate(["stock", "stock", "undo", "undo"], 1):
        tap(page, move)
        reach(page, version)
    page.context.set_offline(True)
    for waste in (["4H"], ["AC"], ["4D"], ["7S"]):
        tap(page, "stock")
        assert piles(page)[7] == waste


def test_the_other_place_is_offered_even_in_a_rescue(page):
    store_moves(page, 1, TWO_QUEENS, "klondike")
    page.request.post("/klondike/1/resign")
    store_moves(page, 1, ["undo"], "klondike")
    page.goto("/klondike/1")
    card(page, "JS").click()
    expect_board(page, "version", 5)
    expect(page.locator("#announcer")).to_contain_text("It could go elsewhere")
    page.get_by_role("button", name="Put it on the Queen of diamonds instead").click()
    expect_board(page, "version", 6)
    assert stored_log(page, 1)[4:] == ["JS>QH", "JS>QD"]
    expect(page.locator("#message button")).to_have_count(0)


def test_a_double_click_plays_one_card_and_spends_one_redeal(page):
    store_moves(page, 1, TWO_QUEENS[:1], "klondike")
    page.goto("/klondike/1")
    box = card(page, "AS").bounding_box()
    page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
    expect_board(page, "version", 2)
    assert stored_log(page, 1) == TWO_QUEENS
    page.goto("/la-belle-lucie/2")
    page.dblclick("#stock")
    expect(page.locator("#stock")).to_have_accessible_name("Redeal 1 left")
    expect_board(page, "version", 1)


def test_refusals_teach_without_asking_the_server(page):
    page.goto("/klondike/1", wait_until="networkidle")
    page.context.set_offline(True)
    card(page, "5C").click()
    message = page.locator("#message")
    expect(message).to_have_text("The five of clubs has nowhere to go. A black 5 goes on a red 6.")
    for onto, why in (
        ("3C", "A red Queen goes on a black King."),
        ("home", "The Ace of hearts has to go home first."),
    ):
        drag(page, card(page, "QH"), target(page, f"QH>{onto}"))
        expect(message).to_have_text(why)
    assert piles(page) == piles_of(Game.replay(GAMES["klondike"], 1))


def test_a_refusal_outlasts_the_reply_to_the_move_before_it(page):
    page.goto("/klondike/1", wait_until="networkidle")
    page.context.set_offline(True)
    for name in ("AH", "QH"):
        card(page, name).click()
    page.context.set_offline(False)
    reach(page, 1)
    expect(page.locator("#message.refused")).to_contain_text("The Queen of hearts has nowhere")
    tap(page, "stock")
    reach(page, 2)
    expect(page.locator("#message")).to_be_empty()


def test_turning_the_stock_past_a_dead_end_is_no_fault(page):
    games = (greedy_game("klondike-3", deal) for deal in count(1))
    game = next(game for game in games if game.status == "lost" and game.log[-1] == "stock")
    deal, line = game.deal, list(game.log)
    store_moves(page, deal, line[:-1], "klondike-3")
    page.goto(f"/klondike-3/{deal}", wait_until="networkidle")
    page.context.set_offline(True)
    for _ in range(3):
        page.click("#stock", force=True)
    page.context.set_offline(False)
    expect(page.locator("#ending h2")).to_have_text("No useful moves left")
    expect(page.locator("#ending")).to_be_visible()
    expect(page.locator("#message")).to_be_empty()
    assert stored_log(page, deal) == line
