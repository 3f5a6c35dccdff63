"""Merging, deleting and downloading in steps. Here a step or a page is a few rows."""

import asyncio
import csv
import io
import re
from datetime import date

import pytest

from app.services import upkeep
from app.services.record import deleting, merge_steps
from app.solver import coach
from app.store.errors import Unavailable
from tests.lines import MONTE_CARLO, WINS, eager_line

pytestmark = pytest.mark.anyio
LINK = "/private-link-do-not-share"


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    for module in ("merging", "deleting"):
        monkeypatch.setattr(f"app.services.record.{module}.ROWS_A_STEP", 4)
    for module in ("services.record.exporting", "web.record.exports"):
        monkeypatch.setattr(f"app.{module}.PAGE", 2)


async def lose(player, *deals):
    for deal in deals:
        await player.give_up(deal, eager_line(MONTE_CARLO, deal)[0][:1])


async def link_of(player):
    return {"link": re.search(r"#[0-9a-f]{32}", (await player.post("/record/link")).text)[0]}


def crash_after(monkeypatch, module, steps):
    """As if the server had died there: what was committed stays, and nothing more is done."""
    real, left = module.step, iter(range(steps))

    def step(*args):
        more = real(*args)
        if next(left, None) is None:
            raise Unavailable("the power is off")
        return more

    monkeypatch.setattr(module, "step", step)


@pytest.mark.parametrize("finisher", ["the owner", "the joiner", "the upkeep"])
@pytest.mark.parametrize("steps", [0, 1, 3])
async def test_a_merge_that_is_cut_off_is_never_seen_and_is_finished(
    app, me, friend, rows, monkeypatch, steps, finisher
):
    for deal in range(1, 7):
        await lose(me, deal)
        await lose(friend, deal + 4)
    await friend.play(*WINS[-1])
    link = await link_of(me)
    with monkeypatch.context() as patch:
        crash_after(patch, merge_steps, steps)
        assert (await friend.post(LINK, data=link)).status_code == 503
        assert [(await one.get("/stats")).status_code for one in (me, friend)] == [503, 503]
    if finisher == "the upkeep":
        await upkeep.catch_up(app.state)
    else:
        await (me if finisher == "the owner" else friend).get("/history")
    assert (await rows("merges"), await rows("merge_steps")) == ([], [])
    games = await rows("games")
    assert (len(games), len({game["player_id"] for game in games})) == (13, 1)
    in_time = sorted(
        (game["result_at"], game["result_place"]) for game in games if not game["attempt"]
    )
    assert [place for _, place in in_time] == list(range(1, 12))
    figures = await me.figures()
    assert (figures["played"], figures["current-streak"]) == (11, 1)
    assert await friend.figures() == figures


async def test_a_merge_that_cannot_be_planned_leaves_both_records_open(me, friend, monkeypatch):
    await lose(me, 1, 2)
    await lose(friend, 3)
    monkeypatch.setattr("app.services.record.merging.plan", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await friend.post(LINK, data=await link_of(me))
    assert [(await one.figures())["played"] for one in (me, friend)] == [2, 1]


async def test_two_devices_open_each_others_links_at_once(new_browser):
    for deal in range(1, 20, 2):
        one, other = new_browser(), new_browser()
        await lose(one, deal)
        await lose(other, deal + 1)
        ones, others = await link_of(one), await link_of(other)
        replies = await asyncio.gather(one.post(LINK, data=others), other.post(LINK, data=ones))
        assert [reply.status_code for reply in replies] == [303, 303]
        assert [(await each.figures())["played"] for each in (one, other)] == [2, 2]


async def test_a_deletion_that_is_cut_off_shows_nothing_and_is_finished(
    app, me, friend, rows, monkeypatch
):
    daily = int((await me.get(f"/monte-carlo/daily/{date(2026, 1, 1)}")).headers["location"][-10:])
    for player in (me, friend):
        await player.play(daily, coach.solve_deal(MONTE_CARLO, daily).moves)
    await lose(me, *range(1, 10))
    link = await link_of(me)
    with monkeypatch.context() as patch:
        crash_after(patch, deleting, 1)
        assert (await me.post("/record/delete", data={"confirm": "yes"})).status_code == 503
    assert len(await rows("games")) == 7
    assert (await me.get("/record/monte.json")).json()["games"] == []
    assert (await friend.post(LINK, data=link)).status_code == 409
    await upkeep.catch_up(app.state)
    assert [len(await rows(name)) for name in ("players", "games", "deletions")] == [1, 1, 0]
    assert [row["players"] for row in await rows("daily_results")] == [1]


async def test_downloads_are_whole_and_in_order_across_pages(me):
    things = []
    for deal in range(1, 6):
        await lose(me, deal)
        await me.post(f"/monte-carlo/{deal}/challenge")
        table = (await me.post("/spanish-monte/tables")).headers["location"]
        things += [f"#{deal}", f"#{table[-6:]}"]
    reply = await me.get("/record/monte.json")
    assert "content-length" not in reply.headers
    record = reply.json()
    assert [game["deal"] for game in record["games"]] == list("12345")
    assert [one["deal"] for one in record["challenges"]] == list("54321")
    assert len(record["spanish_monte"]) == 5
    _, *lines = csv.reader(io.StringIO((await me.get("/record/history.csv")).text))
    assert [line[2] for line in lines] == things
