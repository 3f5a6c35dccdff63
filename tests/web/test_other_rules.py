"""Games and tables that another release saved, under rules that this one doesn't have."""

import pytest
from sqlalchemy import update

from app.store.schema import games, tables
from tests.lines import LOSSES, WINS
from tests.markup import HX, words

pytestmark = pytest.mark.anyio


async def change(app, table, **values):
    await app.state.database.write(lambda tx: tx.run(update(table).values(**values)))


@pytest.mark.both_databases
async def test_such_a_game_is_refused_and_left_untouched(app, me, rows):
    deal, line = LOSSES[0]
    path = f"/monte-carlo/{deal}"
    await me.play(deal, line)
    replay = (await me.post(f"{path}/replay")).headers["location"]
    await me.move(path, "undo")  # which leaves it in the cache
    await change(app, games, rules_version=99)
    before = await rows("games")
    replies = [await me.get(address) for address in (path, f"{path}/review", replay)]
    for action in ("moves", "restart", "resign", "hint", "new", "retry", "solution", "replay"):
        for headers in ({}, HX):
            form = {"move": "undo", "confirm": "yes"}
            replies.append(await me.post(f"{path}/{action}", data=form, headers=headers))
    for reply in replies:
        assert (reply.status_code, "left untouched" in words(reply)) == (409, True), reply.url
    assert await rows("games") == before


@pytest.mark.parametrize("values", [{"rules_version": 99}, {"game": "yukon"}], ids=str)
@pytest.mark.both_databases
async def test_the_rest_of_the_site_goes_on(app, me, friend, rows, values):
    await me.play(*LOSSES[0])
    for player in (me, friend):
        await player.play(WINS[0][0], WINS[0][1][:2])
    await change(app, games, **values)
    assert f"/{WINS[0][0]}" != (await me.get("/")).headers["location"].removeprefix("/monte-carlo")
    link = (await me.post("/record/link")).text
    key = link.partition("do-not-share#")[2][:32]
    assert (await friend.post("/private-link-do-not-share", data={"link": key})).status_code == 303
    for address in ("/stats", "/games", "/history", "/record/monte.json", "/record/history.csv"):
        assert (await friend.get(address)).status_code == 200
    assert len(await rows("games")) == 3


@pytest.mark.both_databases
async def test_such_a_table_is_refused_and_left_untouched(app, me, rows):
    path = (await me.post("/spanish-monte/tables")).headers["location"]
    await me.get(path)
    await change(app, tables, rules_version=99)
    before = await rows("tables"), await rows("table_log")
    cut = await me.post(f"{path}/actions", data={"action": "cut"})
    for reply in (await me.get(path), await me.get(f"{path}/events"), cut):
        assert (reply.status_code, "left untouched" in words(reply)) == (409, True)
    assert path not in (await me.get("/games")).text
    assert (await me.post("/record/delete", data={"confirm": "yes"})).status_code == 303
    assert (await rows("tables"), await rows("table_log")) == before
