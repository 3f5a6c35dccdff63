"""The lesson, numbered puzzles, and a player's own mistakes as puzzles."""

import pytest

from app.engine.game import Game
from app.solver import coach, puzzles
from tests.lines import LOSSES, MONTE_CARLO, THIRTEENS, WINS, eager_deals, eager_line, face_up
from tests.markup import HX, board, cards, having, words

pytestmark = pytest.mark.anyio
LEARN, PUZZLES = "/monte-carlo/learn", "/monte-carlo/puzzles"
ANSWER = coach.adviser(MONTE_CARLO).solve(puzzles.puzzle(1)).moves


def offers_lesson(reply):
    return any(link["href"].startswith(LEARN) for link in having(reply, "href"))


async def solved(player):
    return [int(it["data-solved"]) for it in having(await player.get(PUZZLES), "data-solved")]


async def learn(player):
    """By following the marks. Returns the moves."""
    moves = []
    for _ in range(3):
        reply = await player.get(LEARN)
        path = having(reply, "data-path")[0]["data-path"]
        while board(reply)["data-status"] == "playing":
            moves.append(board(reply)["data-plan"].split()[0])
            reply = await player.move(path, moves[-1])
        assert board(reply)["data-status"] == "won"
    return moves


async def test_the_lesson_is_short_can_be_repeated_and_counts_nowhere(me):
    moves = await learn(me)
    assert len(moves) <= 12 and "stock" in moves
    assert "Repeat the lesson" in words(await me.get(LEARN))
    await me.post(LEARN)
    assert await learn(me) == moves
    assert ((await me.figures()).get("played", 0), await solved(me)) == (0, [])
    assert (await me.get("/record/monte.json")).json()["games"] == []
    assert (await me.get("/")).headers["location"].split("/")[2].isdigit()


async def test_the_lesson_says_at_once_when_the_win_has_gone(me):
    assert "No win is left" in words(await me.move(f"{LEARN}/3", "AH-AS"))
    assert "No win is left" not in words(await me.move(f"{LEARN}/3", "undo"))


async def test_the_lesson_is_offered_to_a_newcomer_and_after_early_losses_only(me):
    assert offers_lesson(await me.get("/monte-carlo/1"))
    assert not offers_lesson(await me.get("/nestor/1"))
    assert not offers_lesson(await me.play(*WINS[0]))
    assert not offers_lesson(await me.get("/monte-carlo/1"))
    offers = [offers_lesson(await me.play(*loss)) for loss in eager_deals(MONTE_CARLO, "lost", 5)]
    assert offers == [True, True, True, True, False]


async def test_whoever_has_learnt_is_not_offered_it_again(me):
    await learn(me)
    assert not offers_lesson(await me.get("/monte-carlo/1"))
    assert not offers_lesson(await me.play(*LOSSES[0]))


async def test_the_lesson_leads_back_to_the_deal_that_a_friend_sent(me):
    page = await me.get(f"{LEARN}?back=/monte-carlo/7")
    assert "/monte-carlo/7" in [link["href"] for link in having(page, "href")]


async def test_a_puzzle_is_the_same_for_all_and_counts_once_in_its_own_figure(me, friend):
    opening = cards(await me.get(f"{PUZZLES}/1"))
    for _ in range(2):
        ending = await me.play(1, ANSWER, "monte-carlo/puzzles")
        assert "1 puzzle solved · 1 without help" in words(ending)
        await me.post(f"{PUZZLES}/1/restart")
    assert "Play puzzle 2" in words(await me.get(PUZZLES))
    assert cards(await friend.get(f"{PUZZLES}/1")) == opening
    assert ((await me.figures()).get("played", 0), await solved(friend)) == (0, [])


async def test_a_first_round_is_judged_when_it_is_whole(me):
    start, path = puzzles.puzzle(1), f"{PUZZLES}/1"
    wrong = next(move for move in MONTE_CARLO.moves(start) if move not in ANSWER)
    assert "No win" not in words(await me.move(path, wrong))
    assert "No win is left" in words(await me.move(path, "stock"))
    await me.post(f"{path}/restart")
    right = ANSWER[: ANSWER.index("stock") + 1]
    assert "That keeps the win" in words(await me.play(1, right, "monte-carlo/puzzles"))


async def test_a_puzzle_takes_retries_refusals_and_hints_as_a_deal_does(me):
    path = f"{PUZZLES}/1"
    await me.post("/preferences", data={"classic": "on"})
    assert "data-plan" in board(await me.post(f"{path}/hint", headers=HX))
    for move, version, status in ((ANSWER[0], 1, 200),) * 2 + (("undo", 0, 409), ("x", 2, 422)):
        reply = await me.move(path, move, version=version)
        assert (reply.status_code, board(reply)["data-version"]) == (status, "2")
    assert "0 without help" in words(await me.play(1, ANSWER[1:], "monte-carlo/puzzles"))


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("/Monte-Carlo/puzzles/007.", f"{PUZZLES}/7"),
        ("/thirteens/learn", LEARN),
        ("/monte-carlo/Puzzles.", PUZZLES),
        (f"{PUZZLES}/0", "whole number from 1"),
        (f"{PUZZLES}?from=x", "whole number from 1"),
        (f"{LEARN}/4", "only 3 steps"),
        ("/monte-carlo/mistakes/16", "None of your puzzles"),
    ],
)
async def test_addresses_as_people_type_them(me, path, answer):
    reply = await me.get(path)
    assert reply.status_code == (303 if answer[0] == "/" else 404)
    assert answer in reply.headers.get("location", words(reply))


@pytest.mark.parametrize(("rules", "deal"), [(MONTE_CARLO, 16), (THIRTEENS, 2)])
async def test_a_mistake_comes_back_as_a_puzzle_that_leaves_its_loss_alone(me, friend, rules, deal):
    line, path = eager_line(rules, deal)[0], f"/{rules.slug}/mistakes/{deal}"
    ending = await me.play(deal, line, rules.slug)
    step = next(int(it["value"]) for it in having(ending, "name") if it["name"] == "step")
    assert path in [link["href"] for link in having(await me.get(PUZZLES), "href")]
    state = Game.replay(rules, deal, line[:step]).state
    assert cards(await me.get(path)) == face_up(state)
    assert (await friend.get(path)).status_code == 404
    await me.play(deal, coach.adviser(rules).solve(state).moves, f"{rules.slug}/mistakes")
    figures = await me.figures()
    assert (figures["wins"], figures["losses"], await solved(me)) == (0, 1, [1])


@pytest.mark.parametrize("deal", [66, 122])  # a coach that can't see the stock loses these
async def test_hints_solve_an_own_mistake_however_its_stock_lies(me, deal):
    await me.play(deal, eager_line(MONTE_CARLO, deal)[0])
    reply = await me.get(path := f"/monte-carlo/mistakes/{deal}")
    while board(reply)["data-status"] == "playing":
        for move in board(await me.post(f"{path}/hint", headers=HX))["data-plan"].split():
            reply = await me.move(path, move)
    assert await solved(me) == [1]


async def test_a_hint_where_no_win_is_left_says_to_undo(me):
    await me.move(f"{LEARN}/3", "AH-AS")
    reply = await me.post(f"{LEARN}/3/hint", headers=HX)
    assert "No win is left from here. Back to the choice" in words(
        reply
    ) and "data-plan" not in board(reply)


async def test_puzzles_follow_the_record_through_a_merge_a_download_and_deleting(me, friend, rows):
    await me.play(1, ANSWER[:1], "monte-carlo/puzzles")
    await me.move(f"{LEARN}/1", "7H-7S")
    await friend.play(1, ANSWER, "monte-carlo/puzzles")
    await friend.merge_into(me)
    assert await solved(me) == await solved(friend) == [1]
    kept = (await me.get("/record/monte.json")).json()["exercises"]
    assert {one["kind"]: one["log"] for one in kept} == {"learn": ["7H-7S"], "puzzles": [*ANSWER]}
    await me.post("/record/delete", data={"confirm": "yes"})
    assert await rows("exercises") == []
