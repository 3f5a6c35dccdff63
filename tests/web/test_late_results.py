"""Results stand in the order of play, whenever they reach the server."""

import time
from itertools import permutations

import pytest

from tests.lines import LOSSES, WINS, recount
from tests.markup import HX, words

pytestmark = pytest.mark.anyio
DAY = 24 * 60 * 60
DEAL, LINE = WINS[0]
PATH = f"/monte-carlo/{DEAL}"
STREAKS = ("wins", "losses", "current-streak", "best-streak", "clean-wins")


@pytest.fixture
async def me(me):
    """A player whose record is a day old."""
    await me.move("/simple-pairs/1", "JC-JD", waited=DAY)
    return me


async def play(player, deal, line, waited):
    for move in line:
        if move == "resign":
            reply = await player.post(
                f"/monte-carlo/{deal}/resign", data={"waited": waited}, headers=HX
            )
        else:
            reply = await player.move(f"/monte-carlo/{deal}", move, waited=waited)
        assert reply.status_code == 200
    return reply


async def streaks(player, game=""):
    figures = await player.figures(game)
    return tuple(figures[name] for name in STREAKS)


async def test_no_move_is_dated_before_its_player_or_over_90_days_back(me, friend, rows):
    await me.move("/monte-carlo/1", "7H-7C", waited=999_999_999)
    await friend.move("/monte-carlo/1", "7H-7C", waited=999_999_999)
    games = sorted(await rows("games"), key=lambda game: game["id"])
    assert [round((time.time() - game["played_at"]) / DAY, 2) for game in games] == [1, 1, 90]


async def test_a_merged_record_is_as_old_as_the_older_of_the_two(me, friend, rows):
    await me.merge_into(friend)
    await me.move("/monte-carlo/1", "7H-7C", waited=DAY // 2)
    (game,) = (game for game in await rows("games") if game["game"] == "monte-carlo")
    assert round((time.time() - game["played_at"]) / DAY, 2) == 0.5


@pytest.mark.parametrize(
    ("typed", "status"), [("1.25", 200), (" 3 ", 200), ("", 200), ("-1", 422), ("1.x", 422)]
)
@pytest.mark.both_databases
async def test_waited_is_a_number_of_seconds(me, typed, status):
    assert (await me.move("/monte-carlo/1", "7H-7C", waited=typed)).status_code == status


@pytest.mark.parametrize("arrival", list(permutations(range(4)))[::5])
@pytest.mark.both_databases
async def test_figures_are_the_same_in_any_order_of_arrival(me, arrival):
    lost = LOSSES[0][0], [LOSSES[0][1][0], "resign"]
    games = [WINS[0], lost, WINS[1], WINS[2]]
    for number in arrival:
        await play(me, *games[number], waited=4000 - 1000 * number)
    for scope in ("", "monte-carlo"):
        assert await streaks(me, scope) == recount(["clean", "lost", "clean", "clean"])
    results = [game["result"] for game in (await me.get("/record/monte.json")).json()["games"]]
    in_time = sorted(filter(None, results), key=lambda result: result["at"])
    assert [result["place"] for result in in_time] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("rescued_ago", "outcomes"),
    [(2000, ["clean", "won", "clean"]), (500, ["clean", "lost", "clean"])],
)
async def test_a_rescue_counts_if_it_was_played_before_the_next_result(me, rescued_ago, outcomes):
    await play(me, *WINS[1], waited=4000)
    await play(me, DEAL, [LINE[0], "resign"], waited=3000)
    await play(me, *WINS[2], waited=1000)
    await play(me, DEAL, ["undo", *LINE[1:]], waited=rescued_ago)
    assert await streaks(me) == recount(outcomes)


async def test_a_rescue_that_was_played_before_a_win_was_shown_counts(me):
    await play(me, DEAL, [LINE[0], "resign"], waited=3000)
    await me.post(f"{PATH}/solution")
    await play(me, DEAL, ["undo", *LINE[1:]], waited=2000)
    assert await streaks(me) == recount(["won"])


async def test_a_result_from_before_a_reset_stays_out_of_the_figures(me):
    await play(me, *LOSSES[0], waited=3000)
    await me.post("/record/reset", data={"confirm": "yes"})
    await me.play(*WINS[1])
    await play(me, DEAL, LINE, waited=2000)
    assert await streaks(me) == recount(["clean"])
    assert words(await me.get("/history")).count("before the reset, not counted") == 2


async def test_a_clock_that_was_set_back_reorders_nothing(me, monkeypatch):
    await me.play(*LOSSES[0])
    real = time.time
    monkeypatch.setattr("time.time", lambda: real() - 3600)
    await play(me, DEAL, LINE, waited=0.01)
    assert await streaks(me) == recount(["lost", "clean"])
