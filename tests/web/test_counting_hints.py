"""Every hint that is shown is counted, and a hinted round is counted once."""

import pytest

from app.engine.game import Game
from app.solver import coach
from tests.lines import MONTE_CARLO, eager_line
from tests.markup import HX, board, having, marked, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/22"  # its first hint takes two pairs
PLAN = coach.hint(MONTE_CARLO, MONTE_CARLO.deal(22)).plan


async def hint(player, path=DEAL, **fields):
    return await player.post(f"{path}/hint", data=fields, headers=HX)


def plan_in(reply):
    return tuple(board(reply).get("data-plan", "").split())


async def hints_counted(player):
    (game,) = (await player.get("/record/monte.json")).json()["games"]
    return game["log"].count("hint")


@pytest.mark.parametrize("path", [DEAL, "/klondike/1", "/nestor/1", "/monte-carlo/puzzles/1"])
async def test_a_hint_sent_again_gives_no_advice_for_a_later_position(me, path):
    first = await hint(me, path, version=0)
    assert marked(await hint(me, path, version=0), "hint") == marked(first, "hint") != set()
    for move in plan_in(first) or ["-".join(marked(first, "hint"))]:
        assert (await me.move(path, move)).status_code == 200
    again = await hint(me, path, version=0)
    assert (again.status_code, plan_in(again), having(again, "data-hint")) == (200, (), [])


async def test_a_round_outlasts_reloads_and_asking_again(me):
    assert plan_in(await hint(me)) == PLAN and len(PLAN) > 2
    for made, move in enumerate(PLAN[:-1], 1):
        await me.move(DEAL, move)
        for shown in (await me.get(DEAL), await hint(me), await hint(me, version=0)):
            assert plan_in(shown) == PLAN[made:]
            assert marked(shown, "hint-take") == set("-".join(PLAN[made:]).split("-")) - {"stock"}
    assert await hints_counted(me) == 1
    await me.move(DEAL, "stock")
    assert plan_in(await me.get(DEAL)) == ()
    assert plan_in(await hint(me)) and await hints_counted(me) == 2


async def test_leaving_the_plan_ends_the_hint_and_undoing_the_slip_brings_it_back(me):
    await hint(me)
    slip = next(move for move in Game.replay(MONTE_CARLO, 22).legal if move not in PLAN)
    await me.move(DEAL, slip)
    assert plan_in(await me.get(DEAL)) == ()
    await me.move(DEAL, "undo")
    assert (plan_in(await hint(me)), await hints_counted(me)) == (PLAN, 1)
    await me.move(DEAL, slip)
    assert plan_in(await hint(me)) and await hints_counted(me) == 2


async def test_a_challenge_ranks_every_hinted_round(me):
    link = (await me.post(f"{DEAL}/challenge")).headers["location"]
    for _ in range(3):
        first, *rest = plan_in(await hint(me))
        await me.move(DEAL, first)
        await hint(me, version=0)
        for move in rest:
            await hint(me)
            await me.move(DEAL, move)
    await me.post(f"{DEAL}/resign")
    assert having(await me.get(link), "data-entry")[0]["data-aids"] == "3"


@pytest.mark.parametrize("asks", [False, True])
async def test_a_hint_in_an_own_mistake_makes_the_loss_final_and_says_so_first(me, asks):
    deal, puzzle = "/monte-carlo/16", "/monte-carlo/mistakes/16"
    await me.play(16, eager_line(MONTE_CARLO, 16)[0])
    await me.get(f"{deal}/review")
    assert "A hint here makes your loss final" in words(await me.get(puzzle))
    if asks:
        assert plan_in(await hint(me, puzzle))
    assert ("makes your loss final" in words(await me.get(puzzle))) != asks
    assert ("becomes a win" in words(await me.get(deal))) != asks
    await me.post(f"{deal}/restart")
    await me.play(16, coach.solve_deal(MONTE_CARLO, 16).moves)
    assert (await me.figures())["wins"] == (not asks)
