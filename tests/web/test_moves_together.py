"""Several moves in one request, and moves that are kept as practice."""

import pytest

from tests.lines import WINS
from tests.markup import HX, board, words

pytestmark = pytest.mark.anyio

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


async def games_of(player):
    return (await player.get("/record/monte.json")).json()["games"]


@pytest.mark.both_databases
async def test_a_repeat_changes_nothing_even_with_more_moves_behind_it(me):
    moves = [*PAIRS, "undo", "undo", "redo"]
    for count in (4, 4, 6, 2):
        assert (await me.move(DEAL, moves[:count], version=0)).status_code == 200
    assert [game["log"] for game in await games_of(me)] == [moves]


@pytest.mark.parametrize("path", [DEAL, "/monte-carlo/learn/1"])
@pytest.mark.parametrize(("slip", "status"), [("2D-2S", 409), ("nonsense", 422)])
async def test_moves_are_played_up_to_the_first_that_is_refused(me, path, slip, status):
    first = PAIRS[0] if path == DEAL else "7H-7S"
    reply = await me.move(path, [first, "undo", slip, "redo"], version=0)
    assert (reply.status_code, reply.headers["monte-accepted"]) == (status, "2")
    assert board(reply)["data-version"] == "2"


async def test_a_whole_game_in_one_request_has_its_result_and_its_time(me):
    deal, line = WINS[0]
    waited = [1000 - 30 * turn for turn in range(len(line))]
    await me.move(f"/monte-carlo/{deal}", line, waited=waited, watched=2.5)
    (game,) = await games_of(me)
    assert game["seconds"] == 2.5 * (len(line) - 1)
    assert (await me.figures())["clean-wins"] == 1


async def test_each_move_has_its_own_time_and_a_long_pause_is_cut(me):
    await me.move(DEAL, [*PAIRS, "undo"], waited=[900, 890, 10, 0], watched=["", "", 500, 3])
    (game,) = await games_of(me)
    assert game["seconds"] == pytest.approx(10 + 120 + 3)


async def test_times_that_fit_no_moves_are_refused(me):
    reply = await me.move(DEAL, PAIRS, waited=[1, 2])
    assert reply.status_code == 422 and "once for each move" in words(reply)
    assert await games_of(me) == []


async def practise(player, version, log, path=DEAL):
    fields = {"version": version, "log": " ".join(log), "seconds": 12}
    return await player.post(f"{path}/practice", data=fields, headers=HX)


@pytest.mark.both_databases
async def test_practice_is_kept_once_and_changes_no_figure(me):
    deal, line = WINS[0]
    path = f"/monte-carlo/{deal}"
    await me.give_up(deal, line[:2])
    before = await me.figures()
    for _ in range(2):
        reply = await practise(me, 1, line[1:], path)
        assert (reply.status_code, reply.text) == (201, f"{path}/review?attempt=1")
    logs = {game["practice"]: game["log"] for game in await games_of(me)}
    assert logs == {False: [*line[:2], "resign"], True: line}
    assert await me.figures() == before
    assert "clean win in 0:12 · practice" in words(await me.get("/history"))
    assert (await me.get(reply.text)).status_code == 200


async def test_practice_follows_the_game_that_a_merge_set_aside(me, friend):
    await friend.play(1, PAIRS[1:])
    await me.play(1, PAIRS[:1])
    await me.merge_into(friend)
    assert (await practise(me, 1, PAIRS[1:2])).status_code == 201
    assert PAIRS[:2] in [game["log"] for game in await games_of(me)]


async def test_practice_needs_a_game_to_follow_and_has_a_limit(me, monkeypatch):
    assert "don't follow" in words(await practise(me, 0, PAIRS))
    await me.play(1, PAIRS[:1])
    assert (await practise(me, 2, PAIRS[1:])).status_code == 409
    assert (await practise(me, 0, ["stock"] * 9000)).status_code == 413
    monkeypatch.setattr("app.services.solitaire.practice.GAMES_A_DEAL", 2)
    assert (await practise(me, 0, PAIRS[1:])).status_code == 201
    assert "can hold 2 games" in words(await practise(me, 0, PAIRS[2:]))
