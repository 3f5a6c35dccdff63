"""What a player only looks at is shown, though a note about it can't be stored."""

import pytest

from app.store.errors import Unavailable
from tests.lines import MONTE_CARLO, WINS, eager_line
from tests.markup import having, words
from tests.web.challenges.rivals import PATH, join, make

pytestmark = pytest.mark.anyio


@pytest.fixture
def fill_the_disk(app, monkeypatch):
    async def refuse(*_, **__):
        raise Unavailable("database or disk is full")

    return lambda: monkeypatch.setattr(app.state.database, "write", refuse)


async def test_standings_and_a_finished_deal_are_shown(me, friend, fill_the_disk):
    link = await make(me)
    await join(friend, link)
    for player in (me, friend):
        for move in WINS[0][1]:  # as plain forms, whose replies show no ending
            await player.post(f"{PATH}/moves", data={"move": move})
    fill_the_disk()
    assert len(having(await me.get(link), "data-entry")) == 2
    assert "Board cleared!" in words(await me.get(PATH))
    assert (await me.move(PATH, "undo")).status_code == 503


async def test_a_review_is_shown_and_promises_no_puzzle(me, fill_the_disk):
    for move in eager_line(MONTE_CARLO, 16)[0]:
        await me.post("/monte-carlo/16/moves", data={"move": move})
    fill_the_disk()
    assert "No moves left" in words(await me.get("/monte-carlo/16"))
    review = words(await me.get("/monte-carlo/16/review"))
    assert "was a mistake" in review and "one of your puzzles" not in review


async def test_the_record_a_daily_and_a_lobby_are_shown(me, friend, fill_the_disk):
    lobby = (await me.post("/spanish-monte/tables", data={"name": "Ana"})).headers["location"]
    await friend.post(f"{lobby}/actions", data={"action": "sit", "name": "Bo"})
    await friend.merge_into(me)
    fill_the_disk()
    for player, path in ((friend, "/stats"), (me, "/nestor/daily"), (me, lobby)):
        assert (await player.get(path, follow_redirects=True)).status_code == 200


async def test_a_browser_with_two_records_is_shown_the_older_and_keeps_both(
    me, friend, fill_the_disk, monkeypatch
):
    await me.play(*WINS[0])
    await friend.play(*WINS[1])
    me.cookies.update(friend.cookies)
    fill_the_disk()
    assert (await me.figures())["wins"] == 1
    monkeypatch.undo()
    assert (await me.figures())["wins"] == 2
