"""A review's first page names and marks what would have won, in every game."""

import re

import pytest
from babel import Locale

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import STOCK
from app.solver.general.chances import Chance
from app.solver.review import review
from app.web.language.wording import Language
from app.web.solitaire.chances import can_win
from tests.lines import MONTE_CARLO, eager_line
from tests.markup import having, marked, words
from tests.solver import lucie_players
from tests.solver.ordinary_games import greedy_game, ordinary_games

pytestmark = pytest.mark.anyio


async def review_after(me, game, deal, moves):
    """Plays the moves, and gives up if they don't end the game."""
    path = f"/{game}/{deal}"
    for start in range(0, len(moves), 100):
        await me.post(f"{path}/moves", data={"move": list(moves[start : start + 100])})
    if Game.replay(GAMES[game], deal, moves).legal:
        await me.post(f"{path}/resign")
    return await me.get(f"{path}/review")


async def test_after_bad_luck_the_move_that_wins_is_marked_and_the_rescue_stays_open(me):
    rules = GAMES["klondike"]
    moves = greedy_game(rules, 375, ["JC>QD", "QH>KC"])
    page = await review_after(me, "klondike", 375, moves)
    (finding,) = having(page, "data-cause")
    assert (finding["data-cause"], finding["data-better"]) == ("bad luck", "QD>KC")
    assert marked(page, "advised") == {"QD", "KC"}
    said = words(page)
    assert "Put the Queen of diamonds on the King of clubs" in said
    assert "Nobody could have known" in said and not re.search("shuffle|search", said)
    assert len(re.findall(r"can win (about \d times in 10|nearly every time)", said)) == 2
    assert marked(await me.get("/klondike/375/review?show=yours"), "played") == {"QH", "KC"}
    (back,) = [it for it in having(page, "value") if it.get("name") == "step"]
    await me.post("/klondike/375/retry", data={"step": back["value"]})
    await me.post("/klondike/375/moves", data={"move": "QD>KC"})
    assert "(loss stays)" in words(await me.get("/klondike/375/review"))


async def test_turning_the_stock_is_marked_on_the_stock(me):
    page = await review_after(me, "klondike-3", 167, greedy_game(GAMES["klondike-3"], 167))
    assert having(page, "data-cause")[0]["data-better"].startswith(STOCK)
    assert [it for it in having(page, "data-advised") if "deck" in it["class"]]
    assert "Turn the stock" in words(page).partition("Move by move")[2]


@pytest.mark.parametrize("game", ["thirteens", "nestor", "freecell", "pyramid", "tripeaks"])
async def test_every_page_that_has_a_better_move_marks_it(me, game):
    rules = GAMES[game]
    lost = ordinary_games(rules, won=False)
    deal, moves = next(it for it in lost if review(rules, *it, 1 / 16).instead)
    page = await review_after(me, game, deal, moves)
    assert having(page, "data-cause")[0]["data-better"] and having(page, "data-advised")


@pytest.mark.parametrize("deal", [106, 161])
async def test_leaving_cards_behind_has_a_reason_and_a_better_move(me, deal):
    moves, path = lucie_players.game_of(lucie_players.hasty, deal)[0], f"/la-belle-lucie/{deal}"
    page = await review_after(me, "la-belle-lucie", deal, moves)
    step = int(re.search(r"Move (\d+) left cards behind", words(page))[1]) - 1
    assert "which had to move first" in words(page)
    assert re.search("can go home before the redeal|can be cleared from there", words(page))
    assert marked(page, "advised") and not marked(page, "next")
    for query in "show=yours", f"step={step}":
        yours = await me.get(f"{path}/review?{query}")
        assert marked(yours, "played") == set(moves[step].split(">")) and not marked(yours, "next")
    loss = await me.get(f"{path}/review?about=loss")
    first = having(loss, "data-cause")[0]["data-better"][:2]
    assert "depended on the redeal" in words(loss) and first in marked(loss, "advised")


async def test_a_win_is_reviewed_by_its_turning_points(me):
    lost = tuple(eager_line(MONTE_CARLO, 16)[0])
    found = review(MONTE_CARLO, 16, lost)
    moves = lost[: found.last_chance] + found.win
    await review_after(me, "monte-carlo", 16, moves)
    step = moves.index(STOCK, found.last_chance)
    page = await me.get(f"/monte-carlo/16/review?show=move-{step + 1}")
    assert marked(page, "played") == {"4D", "4S"} and not having(page, "data-better")
    assert "looked good, but would have lost. You consolidated." in words(page)


async def test_a_win_by_taking_every_pair_is_not_praised(me):
    lines = ((deal, *eager_line(MONTE_CARLO, deal)) for deal in range(1, 60))
    wins = ((deal, tuple(line)) for deal, line, status in lines if status == "won")
    deal, moves = next(it for it in wins if not review(MONTE_CARLO, *it).close_calls)
    page = await review_after(me, "monte-carlo", deal, moves)
    assert "You always made an obvious move, and on this deal that was enough." in words(page)


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        (Chance(11, 0, 40), "can win about 3 times in 10"),
        (Chance(72, 0, 720, is_exact=True), "can win about 1 time in 10"),
        (Chance(0, 0, 40), "can win less than 1 time in 10"),
        (Chance(0, 0, 24, is_exact=True), "can never win"),
        (Chance(40, 0, 40), "can win nearly every time"),
        (Chance(119, 0, 120, is_exact=True), "can win nearly every time"),
        (Chance(24, 0, 24, is_exact=True), "can win every time"),
        (Chance(12, 12, 40), "can win 3 to 6 times in 10"),
        (Chance(28, 12, 40), "can win at least 7 times in 10"),
        (Chance(0, 12, 40), "can win at most 3 times in 10"),
    ],
)
def test_a_chance_in_words_claims_no_more_than_was_counted(chance, said):
    assert can_win(Language("en", Locale("en")), chance) == said
