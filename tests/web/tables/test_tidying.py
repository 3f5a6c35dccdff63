import pytest

from app.services import upkeep
from tests.markup import words
from tests.web.tables.sitting import do, open_table, play_out

pytestmark = pytest.mark.anyio
DAY = 24 * 60 * 60


@pytest.fixture
def days_pass(app, later):
    async def wait(days):
        later(days * DAY)
        await upkeep.catch_up(app.state)

    return wait


async def forget(player):
    assert (await player.post("/record/delete", data={"confirm": "yes"})).status_code == 303


@pytest.mark.both_databases
async def test_a_table_stays_until_30_days_after_its_last_player_has_gone(four, days_pass, rows):
    path, (*others, last) = four
    for player in others:
        await forget(player)
    await days_pass(100)
    assert (await last.get(path)).status_code == 200
    await days_pass(100)
    await forget(last)
    await days_pass(29)
    assert len(await rows("tables")) == 1
    await days_pass(3)
    assert (await last.get(path)).status_code == 404
    assert [await rows(name) for name in ("tables", "table_log", "members")] == [[], [], []]


@pytest.mark.both_databases
async def test_a_lobby_that_never_began_goes_and_its_line_in_the_record_stays(me, days_pass, rows):
    lobby, match = await open_table(me, name="Ana", bots=0), await open_table(me, bots=3)
    await days_pass(29)
    assert len(await rows("tables")) == 2
    await days_pass(3)
    assert [(await me.get(path)).status_code for path in (lobby, match)] == [404, 200]
    page = await me.get("/stats?game=spanish-monte")
    assert f"Table {lobby[-6:]}" in words(page) and "never began" in words(page)
    assert lobby not in page.text + (await me.get("/spanish-monte")).text
    assert "Matches played" not in words(page)
    assert f"#{lobby[-6:]},never began,no" in (await me.get("/record/history.csv")).text
    await forget(me)
    assert [member["code"] for member in await rows("members")] == [match[-6:]]


@pytest.mark.both_databases
async def test_a_rematch_that_was_removed_can_be_opened_again(me, friend, days_pass):
    path = await open_table(me, name="Ana", bots=0, match="short")
    await do(friend, path, "sit", name="Bo")
    await do(me, path, "start")
    await play_out(path, me, friend)
    first = (await do(me, path, "again")).headers["location"]
    figures = (await me.get("/record/monte.json")).json()["spanish_monte"][-1]
    await days_pass(32)
    assert first not in (await me.get(path)).text
    assert (await me.get("/record/monte.json")).json()["spanish_monte"][-1] == figures
    second = (await do(me, path, "again")).headers["location"]
    assert second != first and (await friend.get(second)).status_code == 200


@pytest.mark.both_databases
async def test_its_player_s_visit_keeps_a_lobby_and_a_stranger_s_does_not(me, friend, days_pass):
    path = await open_table(me, name="Ana", bots=0)
    for visitor in (me, me, friend):
        await days_pass(29)
        assert (await visitor.get(path)).status_code == 200
    await days_pass(3)
    assert "removed after 30 days" in words(await me.get(path))
