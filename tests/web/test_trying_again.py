"""Going back costs one entry of the log, and a full game offers nothing that it would refuse."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.machinery.limits import ACTIONS_A_GAME
from app.store.schema import games
from tests.building_lines import greedy_deal
from tests.lines import LOSSES, THIRTEENS
from tests.markup import HX, board, cards, having, words

pytestmark = pytest.mark.anyio


async def test_each_try_costs_one_entry_and_counts_as_one_restart(me):
    deal, line = greedy_deal("klondike", "won")
    path, step = f"/klondike/{deal}", len(line) // 2
    there = cards(await me.play(deal, line[:step], "klondike"))
    await me.give_up(deal, line[step:-1], "klondike")
    for tries in range(1, 22):
        await me.post(f"{path}/retry", data={"step": step})
        page = await me.get(path)
        assert (int(board(page)["data-version"]), cards(page)) == (len(line) + 2 * tries - 1, there)
        await me.move(path, line[step])
    ending = await me.play(deal, line[step + 1 :], "klondike")
    assert "Help used: 21 restarts." in words(ending)
    assert (await me.figures())["wins"] == 1
    replay = (await me.post(f"{path}/replay")).headers["location"]
    assert f"{len(line)} of {len(line)}" in words(await me.get(f"{replay}?step=999"))


async def test_going_back_to_a_mistake_costs_one_entry(me):
    deal, line = LOSSES[0]
    await me.play(deal, line)
    await me.post(f"/monte-carlo/{deal}/rewind", data={"step": 2})
    ending = await me.play(deal, ["redo"] * (len(line) - 2))
    assert int(board(ending)["data-version"]) == 2 * len(line) - 1
    assert "Help used: 1 undo." in words(ending)


@given(st.lists(st.tuples(st.sampled_from(["move", "undo", "back", "again"]), st.integers(0, 40))))
def test_a_log_with_jumps_replays_to_the_same_game(script):
    ended = Game.replay(THIRTEENS, 261)
    while ended.legal:
        ended = ended.play(ended.legal[0], lone_cards_at_once=True)
    game = ended
    for action, number in script:
        if action == "again":
            game = game.again_from(ended, step := min(number, len(ended.moves)))
            assert game.moves == ended.moves[:step]
        elif action == "back":
            before, game = game.moves, game.back_to(number)
            assert game.moves == before[:number]
        elif action == "undo" and game.can_undo:
            game = game.play("undo")
        elif game.legal:
            game = game.play(game.legal[number % len(game.legal)], lone_cards_at_once=True)
    assert Game.replay(THIRTEENS, 261, game.log) == game
    assert Game.replay(THIRTEENS, 261, game.moves).state == game.state


async def fill(app, player, slug):
    """Leaves deal 1 one undo short of the limit. Returns its first move."""
    move = Game.replay(GAMES[slug], 1).legal[0]
    await player.move(f"/{slug}/1", move)
    log = " ".join([move, "undo"] * (ACTIONS_A_GAME // 2 - 1) + [move])
    await app.state.database.write(
        lambda tx: tx.run(update(games).where(games.c.deal == "1").values(log=log))
    )
    return move


def offered(page):
    """The actions on this deal that a page without scripts can send."""
    buttons = [
        it for it in having(page, "form") + having(page, "data-move") if "disabled" not in it
    ]
    moves = {it["value"] for it in buttons if it.get("name") == "move"}
    picks = {it["data-card"] for it in having(page, "data-card") if "disabled" not in it}
    return moves | picks | {it["data-asks"] for it in having(page, "data-asks")}


@pytest.mark.parametrize("slug", ["monte-carlo", "klondike", "la-belle-lucie"])
@pytest.mark.both_databases
async def test_a_full_game_can_only_be_given_up_and_offers_no_more(app, me, slug):
    await me.move("/simple-pairs/2", Game.replay(GAMES["simple-pairs"], 2).legal[0])
    path, move = f"/{slug}/1", await fill(app, me, slug)
    assert {"undo", "stock", "restart"} <= offered(await me.get(path))
    assert "Start a new deal" in words(await me.move(path, "undo"))
    page = await me.get(path)
    assert offered(page) == {"resign"} and "/hint" not in page.text
    refused = await me.move(path, move)
    assert (refused.status_code, refused.headers.get("retry-after")) == (409, None)
    assert (await me.get("/")).headers["location"] == "/simple-pairs/2"
    assert words(await me.get("/history")).count("Resume") == 1

    ending = await me.post(f"{path}/resign", headers=HX)
    assert board(ending)["data-status"] == "lost"
    assert not having(ending, "formaction") and "becomes a win" not in words(ending)
    assert "Try again" not in words(await me.get(f"{path}/review"))
    assert (await me.move(path, "undo")).status_code == 409
