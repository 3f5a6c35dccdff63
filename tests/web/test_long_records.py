"""Merging, deleting and downloading in steps."""

import asyncio
import csv
import io
import re
from datetime import date

import pytest

from app.services import upkeep
from app.services.identity import find_player
from app.services.record import deleting, exporting, merge_steps
from app.solver import coach
from app.store import exercises, games
from app.store.errors import Unavailable
from tests.lines import MONTE_CARLO, WINS, eager_line
from tests.markup import words

pytestmark = pytest.mark.anyio
LINK = "/private-link-do-not-share"


@pytest.fixture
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
@pytest.mark.usefixtures("small_steps")
@pytest.mark.both_databases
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


@pytest.mark.both_databases
async def test_a_slow_merge_says_why_the_record_is_closed(
    app, me, friend, new_browser, monkeypatch
):
    await lose(me, 1)
    await lose(friend, 2)
    link, go_on, finish = await link_of(me), asyncio.Event(), merge_steps._finish

    async def slowly(*args):
        await go_on.wait()
        await finish(*args)

    with monkeypatch.context() as patch:
        patch.setattr(merge_steps, "_finish", slowly)
        patch.setattr("app.services.record.ownership._PATIENCE", 0.01)
        patch.setattr("app.services.caller._MERGE_PATIENCE", 0.01)
        page = await friend.post(LINK, data=link, follow_redirects=True)
        assert (page.status_code, page.headers["refresh"]) == (503, "5")
        assert "still being merged" in words(page)
        assert (await me.move("/monte-carlo/3", "undo")).status_code == 503
        assert (await new_browser().move("/monte-carlo/1", "7H-7C")).status_code == 200
    go_on.set()
    assert (await friend.figures())["played"] == 2


@pytest.mark.both_databases
async def test_a_merge_that_cannot_be_planned_leaves_both_records_open(me, friend, monkeypatch):
    await lose(me, 1, 2)
    await lose(friend, 3)
    monkeypatch.setattr("app.services.record.merging.plan", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await friend.post(LINK, data=await link_of(me))
    assert [(await one.figures())["played"] for one in (me, friend)] == [2, 1]


@pytest.mark.both_databases
async def test_two_devices_open_each_others_links_at_once(new_browser):
    for deal in range(1, 20, 2):
        one, other = new_browser(), new_browser()
        await lose(one, deal)
        await lose(other, deal + 1)
        ones, others = await link_of(one), await link_of(other)
        replies = await asyncio.gather(one.post(LINK, data=others), other.post(LINK, data=ones))
        assert [reply.status_code for reply in replies] == [303, 303]
        assert [(await each.figures())["played"] for each in (one, other)] == [2, 2]


@pytest.mark.usefixtures("small_steps")
@pytest.mark.both_databases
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


@pytest.mark.usefixtures("small_steps")
@pytest.mark.both_databases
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


@pytest.mark.both_databases
async def test_a_record_with_more_than_a_step_of_everything(app, me, friend, new_browser, rows):
    def fill(tx, token):
        player = find_player(tx, token)
        for number in range(1000, 1450):
            games.add(tx, player.id, "nestor", number, 1, 0)
            puzzle = exercises.SavedExercise(
                "monte-carlo", "puzzles", str(number), 1, "", "", "", 0
            )
            exercises.save(tx, player.id, puzzle)

    rival = new_browser()
    await lose(me, *range(1, 13))
    for deal in range(1, 24):
        challenge = (await friend.post(f"/monte-carlo/{deal}/challenge")).headers["location"]
        await friend.post("/spanish-monte/tables")
    await rival.post(f"{challenge.partition('?')[0]}/join")
    await app.state.database.write(fill, friend.cookies["monte"])

    await friend.merge_into(me)
    record = (await me.get("/record/monte.json")).json()
    lists = ("games", "exercises", "challenges", "spanish_monte")
    assert [len(record[name]) for name in lists] == [462, 450, 23, 23]
    assert sum(one["result"] is not None for one in record["challenges"]) == 12
    assert all(one["maker"] for one in record["challenges"])

    ids = (await app.state.database.read(exporting.contents, me.cookies["monte"])).game_ids
    await me.post("/record/delete", data={"confirm": "yes"})
    left = ("players", "games", "exercises", "challenge_groups", "entries")
    assert [len(await rows(name)) for name in left] == [1, 0, 0, 1, 1]
    assert {(one["player_id"], one["outcome"]) for one in await rows("members")} == {(None, "left")}
    with pytest.raises(exporting.Gone):  # a download that was under way breaks off
        await app.state.database.read(exporting.games_with, rival.cookies["monte"], ids[:5])
