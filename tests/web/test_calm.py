"""A hint, a loss and a puzzle's dead end each say one thing, and it is true."""

import re
from itertools import count

import pytest

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.solver import coach, puzzles
from tests.lines import LOSSES, MONTE_CARLO, WINS
from tests.markup import HX, board, having, words

pytestmark = pytest.mark.anyio
BLAME = "Taking every pair"


def text_of(markup):
    return " ".join(re.sub(r"<[^>]+>", "", markup).split())


def hint_in(reply):
    """The line that shows, and the sentences under "Why?"."""
    line = re.search(r'<span data-step="[^"]+">(.*)</span>\n', reply.text)[1]
    return text_of(line), text_of(reply.text.partition("Why?")[2].partition("</details>")[0])


def at_a_glance(reply):
    """The words of an ending before "More", and those of its main buttons."""
    ending = reply.text.partition('id="ending-heading"')[2].partition("<details")[0]
    mains = re.findall(r'class="button primary"[^>]*>(.*?)</', ending, re.DOTALL)
    return text_of(ending.partition(">")[2]), list(map(str.strip, mains))


async def test_a_hint_says_one_move_and_keeps_the_round_for_why(me):
    line, why = hint_in(await me.post("/monte-carlo/22/hint", headers=HX))
    assert line == "Take the four of diamonds with the four of spades."
    assert "then consolidate. That brings the eight of hearts and the eight of spades" in why
    assert "the ten of clubs and the ten of diamonds: a move that you save" in why


async def test_a_hint_says_why_it_leaves_a_card_that_could_go_home(me):
    await me.play(15, coach.autoplay(GAMES["klondike-3"], 15).log[:8], "klondike-3")
    line, why = hint_in(await me.post("/klondike-3/15/hint", headers=HX))
    assert line == "Turn the stock. Leave the two of clubs for now."
    assert "Sending the two of clubs home would change which cards the stock shows" in why


async def test_a_hint_owns_up_to_leaving_the_pair_that_it_brought_together(me, friend):
    for deal in count(1):
        game = Game.replay(MONTE_CARLO, deal)
        first = coach.hint(MONTE_CARLO, game.state)
        second = coach.hint(MONTE_CARLO, Game.replay(MONTE_CARLO, deal, first.plan).state)
        if first.meets and set(first.meets) <= set(second.leaves):
            break
    await me.post(f"/monte-carlo/{deal}/hint")
    for player in (me, friend):
        await player.play(deal, first.plan)
        line, why = hint_in(await player.post(f"/monte-carlo/{deal}/hint", headers=HX))
        assert line.endswith("for now.") == (player is me)
        assert "Leave" in why or "as a move for later" in why


async def test_a_loss_has_one_sentence_and_one_main_action(me):
    said, mains = at_a_glance(await me.play(*LOSSES[1]))
    assert mains == ["Back to the mistake"]
    assert said == (
        "No moves left Go back and clear the board, and it becomes a win."
        " Back to the mistake Why did I lose?"
    )


async def test_after_a_daily_that_can_be_rescued_the_main_action_is_the_rescue(me):
    path = (await me.get("/monte-carlo/daily/2026-12-25")).headers["location"]
    deal = int(path.split("/")[2])
    line = coach.solve_deal(MONTE_CARLO, deal).moves
    said, mains = at_a_glance(await me.give_up(deal, line[:1]))
    assert mains == ["Keep playing"] and "before you finish another game" in said
    await me.play(deal, ["undo", *line[1:]])
    assert (await me.figures())["wins"] == 1


async def test_a_daily_s_rescue_is_not_offered_once_another_game_has_finished(me):
    path = (await me.get("/monte-carlo/daily/2026-12-25")).headers["location"]
    await me.post(f"{path}/hint")
    await me.post(f"{path}/resign")
    await me.play(*WINS[0])
    said, mains = at_a_glance(await me.get(path))
    assert mains == ["New deal"] and "becomes a win" not in said


async def test_taking_every_pair_is_blamed_only_on_those_who_lost_that_way(me, friend, new_browser):
    deal, line = LOSSES[0]
    assert BLAME in words(await me.play(deal, line))
    assert BLAME not in words(await friend.give_up(deal, line[:2]))
    held_back = Game.replay(MONTE_CARLO, 10)  # it can't be won
    while held_back.legal:
        held_back = held_back.play(held_back.legal[-1])
    assert BLAME not in words(await new_browser().play(10, held_back.log))


async def test_a_puzzle_s_dead_end_leads_back_to_the_choice(me):
    def wrong_round(number):
        game = Game.from_position(MONTE_CARLO, number, puzzles.puzzle(number))
        while "stock" not in game.log:
            game = game.play(game.legal[0])
        return game

    game = next(game for game in map(wrong_round, count(1)) if game.legal)
    path = f"/monte-carlo/puzzles/{game.deal}"
    for move in game.log:
        reply = await me.move(path, move)
    assert having(reply, "data-undos")[0]["data-undos"] == str(game.version)
    reply = await me.move(path, "undo")
    assert "No win is left" in words(reply) and "Press Consolidate" not in words(reply)
    undos = ["undo"] * int(having(reply, "data-undos")[0]["data-undos"])
    reply = await me.move(path, undos, version=board(reply)["data-version"])
    assert "Choose which to take" in words(reply) and not having(reply, "data-undos")
