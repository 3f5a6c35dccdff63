import asyncio
import re
import time
from contextlib import AsyncExitStack, closing

import httpx
import pytest

from app.main import create_app
from app.settings import Settings
from app.store.schema import metadata
from tests.markup import HX, figures
from tests.web.search_pools import SparePools


class Browser(httpx.AsyncClient):
    async def move(self, path, move, **fields):
        return await self.post(f"{path}/moves", data={"move": move, **fields}, headers=HX)

    async def play(self, deal, moves, game="monte-carlo"):
        for move in moves:
            response = await self.move(f"/{game}/{deal}", move)
            assert response.status_code == 200, response.text
        return response

    async def play_together(self, deal, moves, game):
        """Many moves to a request, which is quicker in a long game."""
        return await self.play(deal, [moves[n : n + 50] for n in range(0, len(moves), 50)], game)

    async def give_up(self, deal, moves, game="monte-carlo"):
        await self.play(deal, moves, game)
        return await self.post(f"/{game}/{deal}/resign", headers=HX)

    async def merge_into(self, owner):
        (link,) = re.findall(r"#[0-9a-f]{32}", (await owner.post("/record/link")).text)
        reply = await self.post("/private-link-do-not-share", data={"link": link})
        assert reply.status_code == 303

    async def figures(self, game=""):
        return figures(await self.get("/stats", params={"game": game}))


@pytest.fixture(autouse=True)
def endings_are_whole(monkeypatch):
    """However busy the machine is, an ending has the coach's answers if no queue is full."""
    monkeypatch.setattr("app.services.solitaire.coaching._PATIENCE_FOR_A_MISTAKE", 60)


@pytest.fixture
def settings(database_url):
    return Settings(database_url=database_url)


@pytest.fixture(scope="session")
def spare_pools():
    with closing(SparePools()) as pools:
        yield pools


@pytest.fixture
async def app(settings, spare_pools, monkeypatch):
    monkeypatch.setattr("app.machinery.searches.SearchPool", spare_pools.lend)
    app = create_app(settings)
    async with app.router.lifespan_context(app):
        # Stocking up on deals starts the search processes, which most tests never need.
        app.state.dealer.close()
        await asyncio.sleep(0)  # for that to take effect
        yield app


@pytest.fixture
async def new_browser(app):
    async with AsyncExitStack() as stack:

        def make(base_url="http://monte.test"):
            browser = Browser(transport=httpx.ASGITransport(app), base_url=base_url)
            stack.push_async_callback(browser.aclose)
            return browser

        yield make


@pytest.fixture
def me(new_browser):
    return new_browser()


@pytest.fixture
def friend(new_browser):
    return new_browser()


@pytest.fixture
def slow_clock(monkeypatch):
    """Events keep their order, and a game takes 0:00 however busy the machine is."""
    real, start = time.time, time.time()
    monkeypatch.setattr("time.time", lambda: start + (real() - start) / 1000)


@pytest.fixture
def rows(app):
    """All rows of a table."""

    async def read(name):
        table = metadata.tables[name]
        found = await app.state.database.read(lambda tx: tx.all(table.select()))
        return [dict(zip(table.c.keys(), row, strict=True)) for row in found]

    return read


@pytest.fixture
async def watch(app):
    """Opens a stream, and returns a queue of its later messages.

    httpx's own transport would wait for the stream to end.
    """
    tasks = []

    async def start(browser, path, language="en"):
        await browser.get("/games")
        cookie, events = f"monte={browser.cookies['monte']}", asyncio.Queue()
        headers = {"host": "monte.test", "cookie": cookie, "accept-language": language}
        scope = {"type": "http", "method": "GET", "scheme": "http", "query_string": b""}
        scope |= {"path": f"{path}/events", "raw_path": f"{path}/events".encode()}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]

        async def send(message):
            if b"data-version" in message.get("body", b""):
                events.put_nowait(re.sub(r"(?m)^data: ", "", message["body"].decode()))

        tasks.append(asyncio.create_task(app(scope, asyncio.Event().wait, send)))
        await events.get()
        return events

    yield start
    for task in tasks:
        task.cancel()
