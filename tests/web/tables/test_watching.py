"""What each stream is sent, and how often a table is drawn for it."""

import asyncio

import pytest

from app.web.spanish_monte import stream_routes
from tests.markup import having
from tests.web.tables.sitting import do, open_table

pytestmark = pytest.mark.anyio


@pytest.mark.both_databases
async def test_all_who_see_the_same_share_one_drawing(me, new_browser, watch, monkeypatch):
    path = await open_table(me, bots=3)
    seated = await watch(me, path)
    english = [await watch(new_browser(), path) for _ in range(10)]
    spanish = [await watch(new_browser(), path, "es") for _ in range(10)]
    drawn, draw = [], stream_routes._draw
    monkeypatch.setattr(stream_routes, "_draw", lambda *args: drawn.append(1) or draw(*args))
    await do(me, path, "cut")
    assert having(await seated.get(), "data-you")
    for language, streams in (("en", english), ("es", spanish)):
        (html,) = {await stream.get() for stream in streams}
        assert f'id="table" lang="{language}"' in html and not having(html, "data-you")
    assert len(drawn) == 3


@pytest.mark.both_databases
async def test_a_watcher_who_sits_down_or_asks_for_a_seat_gets_their_own(me, new_browser, watch):
    path = await open_table(me, name="Ana", bots=0)
    sitter, asker, stranger = new_browser(), new_browser(), new_browser()
    streams = [await watch(browser, path) for browser in (sitter, asker, stranger)]

    async def seen():
        return [await stream.get() for stream in streams]

    await do(sitter, path, "sit", name="Bo")
    assert [bool(having(html, "data-you")) for html in await seen()] == [True, False, False]
    await do(asker, path, "claim", member=1)
    _, asking, watching = await seen()
    assert asking != watching
    await do(me, path, "allow", request=1)
    assert [bool(having(html, "data-you")) for html in await seen()] == [True, True, False]


@pytest.mark.both_databases
async def test_a_stream_outlasts_the_match_and_tells_of_a_rematch(me, friend, watch):
    path = await open_table(me, bots=3)
    stream = await watch(friend, path)
    await do(me, path, "end")
    assert 'data-phase="over"' in await stream.get()
    await do(me, path, "again")
    assert 'data-phase="over"' in await asyncio.wait_for(stream.get(), 30)


@pytest.mark.both_databases
async def test_a_watcher_who_changes_language_or_joins_a_seated_record(me, friend, watch):
    path = await open_table(me, bots=3)
    stream = await watch(friend, path)
    await friend.post("/preferences", data={"language": "es"})
    await do(me, path, "cut")
    assert 'id="table" lang="es"' in await stream.get()
    await friend.merge_into(me)
    await do(me, path, "ready")
    assert having(await stream.get(), "data-you")
