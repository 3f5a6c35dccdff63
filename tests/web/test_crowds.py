"""Many at once: searches, new deals and shared work."""

import asyncio
import time

import pytest

from app.machinery.searches import DEAL, REVIEW, VERDICT
from app.solver import levels
from app.store import dailies
from app.web import pictures
from tests.lines import LOSSES, MONTE_CARLO
from tests.markup import HX, deal_on, having

pytestmark = pytest.mark.anyio


def deal_in(redirect):
    assert redirect.status_code == 303
    return int(redirect.headers["location"].split("/")[2])


def calls_to(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or real(*args))
    return calls


async def test_a_hint_waits_for_no_other_kind_of_search(app, me):
    kinds = [VERDICT] * 4 + [REVIEW] * 4 + [DEAL] * 2
    others = [app.state.searches.run(need, time.sleep, 600) for need in kinds]
    assert having(await me.post("/monte-carlo/1/hint", headers=HX), "data-hint")
    assert not any(other.done() for other in others)
    for other in others:
        other.cancel()


async def test_a_review_waits_for_no_verdict(app, me):
    await me.play(*LOSSES[0])
    others = [app.state.searches.run(VERDICT, time.sleep, 600) for _ in range(4)]
    assert having(await me.get("/monte-carlo/1/review"), "data-cause")
    for other in others:
        other.cancel()


async def test_a_page_that_found_the_coach_busy_asks_again_by_itself(me, monkeypatch):
    monkeypatch.setattr("app.machinery.searches.MOST_WAITING", 0)
    reply = await me.get("/monte-carlo/1/verdict")
    assert (reply.status_code, reply.headers["refresh"]) == (503, "5")


async def test_forty_ask_for_a_hard_deal_at_once(new_browser, monkeypatch):
    monkeypatch.setattr("app.machinery.dealer._PATIENCE", 60)  # however busy the machine is
    asking = (new_browser().get("/monte-carlo/new?level=hard") for _ in range(40))
    deals = set(map(deal_in, await asyncio.gather(*asking)))
    assert [levels.level_of(MONTE_CARLO, deal) for deal in deals] == ["hard"] * 40


async def test_with_no_search_to_be_had_a_deal_is_shared_or_of_another_level(
    app, me, friend, monkeypatch
):
    await app.state.dealer.restock(MONTE_CARLO, "hard")
    monkeypatch.setattr("app.machinery.searches.MOST_WAITING", 0)
    monkeypatch.setattr("app.machinery.dealer._PATIENCE", 0.01)
    mine = [deal_in(await me.get("/monte-carlo/new?level=hard")) for _ in range(12)]
    assert len(set(mine)) == 12
    assert all(levels.is_won_at_once(MONTE_CARLO, deal) for deal in mine[8:])
    assert deal_in(await friend.get("/monte-carlo/new?level=hard")) in mine[:8]


async def test_a_crowd_of_newcomers_shares_easy_deals(app, new_browser, monkeypatch):
    await app.state.dealer.restock(MONTE_CARLO, "easy")
    monkeypatch.setattr("app.machinery.turnstile._BUSY_SECONDS", 600)
    move = app.state.turnstile.begin_move()
    visits = asyncio.gather(*(new_browser().get("/") for _ in range(200)))
    while not app.state.turnstile.is_crowded:
        await asyncio.sleep(0.01)
    app.state.turnstile.end_move(move)
    deals = {deal_on(reply)[1] for reply in (await visits)[:150]}
    assert {levels.level_of(MONTE_CARLO, deal) for deal in deals} == {"easy"}


async def test_a_new_daily_is_stored_once_and_its_picture_drawn_once(new_browser, monkeypatch):
    stores, drawings = (
        calls_to(monkeypatch, dailies, "add"),
        calls_to(monkeypatch, pictures, "_png"),
    )
    replies = await asyncio.gather(*(new_browser().get("/nestor/daily") for _ in range(50)))
    (deal,) = set(map(deal_in, replies))
    asking = (new_browser().get(f"/nestor/{deal}/picture.png") for _ in range(50))
    assert len({reply.raise_for_status().content for reply in await asyncio.gather(*asking)}) == 1
    assert (len(stores), len(drawings)) == (1, 1)
