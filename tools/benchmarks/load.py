"""Players on loopback. The client is bare, so that it leaves the CPU to the server."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import count
from urllib.parse import urlencode

import psutil

from app.machinery import open_files
from app.services.identity import new_token
from tests.building_lines import greedy_game
from tests.lines import BUILDING_GAMES, MONTE_CARLO, eager_line
from tests.servers import Server

_steady_deals = count(7_000_000)


class Player:
    """One browser, on one connection."""

    def __init__(self, port, token=None):
        self.port, self.token = port, token or new_token()

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()

    def send(self, method, path, form=None):
        body = urlencode(form or {})
        cookie = f"Cookie: monte={self.token}\r\n" if self.token else ""
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{cookie}"
            "HX-Request: true\r\nAccept-Encoding: gzip\r\nSec-Fetch-Site: same-origin\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )

    async def request(self, method, path, form=None):
        self.send(method, path, form)
        self.head = await self.reader.readuntil(b"\r\n\r\n")
        self.body = await self.reader.readexactly(int(self.header(b"content-length")))
        return int(self.head[9:12])

    def header(self, name):
        return self.head.partition(b"\n" + name + b": ")[2].partition(b"\r")[0].decode()


class Visitor(Player):
    """It comes with no cookie, follows redirects, and connects anew for each page."""

    def __init__(self, port):
        self.port, self.token = port, None

    async def visit(self, path, form=None):
        async with self:
            status = await self.request("GET" if form is None else "POST", path, form)
        self.token = self.token or self.header(b"set-cookie")[len("monte=") :].partition(";")[0]
        self.path = path
        return await self.visit(self.header(b"location")) if status == 303 else status


@cache
def line(deal, game=MONTE_CARLO.slug):
    if game in BUILDING_GAMES:
        return greedy_game(game, deal).log
    return eager_line(MONTE_CARLO, deal)[0]


async def play(player, deals, seconds, pause=0.0, game=MONTE_CARLO.slug):
    """Plays whole games, and notes how long each move took. Any refusal is an error."""
    for deal in deals:
        for version, move in enumerate(line(deal, game)):
            start = time.perf_counter()
            form = {"move": move, "version": version}
            status = await player.request("POST", f"/{game}/{deal}/moves", form)
            if status != 200:
                raise RuntimeError(f"move {version} of deal {deal} got {status}")
            seconds.append(time.perf_counter() - start)
            if pause:
                await asyncio.sleep(pause)


async def crowd(port, players, games, first_deal=100_000, pause=0.0, game=MONTE_CARLO.slug):
    """Players moving at once, each on deals of their own. Returns each move's time."""
    seconds = []
    deals = range(first_deal, first_deal + players * games)
    for deal in deals:
        line(deal, game)

    async def one(index):
        async with Player(port) as player:
            await play(player, deals[index::players], seconds, pause, game)

    await asyncio.gather(*map(one, range(players)))
    return seconds


@contextmanager
def cpu_of(process):
    """Yields a list that ends up holding the CPU seconds that the process used."""
    used, watched = [], psutil.Process(process.pid)
    before = sum(watched.cpu_times()[:2])
    yield used
    used.append(sum(watched.cpu_times()[:2]) - before)


def cpu_a_move(server, players=20, games=8, first_deal=100_000, game=MONTE_CARLO.slug):
    asyncio.run(crowd(server.port, players, 2, first_deal - 1000, game=game))
    with cpu_of(server.process) as used:
        moves = asyncio.run(crowd(server.port, players, games, first_deal, game=game))
    return used[0] / len(moves)


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def moves_beside(port, work, *args):
    """Four players move at a steady pace: alone, then while another process runs `work`.

    Returns each move's time alone, each one's beside the work, and what the work returned.
    """

    async def timed(until):
        seconds = []

        async def one():
            async with Player(port) as player:
                while True:
                    await play(player, [next(_steady_deals)], seconds, pause=0.02)

        players = [asyncio.create_task(one()) for _ in range(4)]
        await asyncio.wait([until, *players], return_when=asyncio.FIRST_COMPLETED)
        for player in players:
            if player.done():
                player.result()  # a move was refused
            player.cancel()
        return seconds

    async def both(elsewhere):
        alone = await timed(asyncio.create_task(asyncio.sleep(3)))
        running = asyncio.get_running_loop().run_in_executor(elsewhere, _run, work, port, *args)
        return alone, await timed(running), running.result()

    with ProcessPoolExecutor(1) as elsewhere:
        elsewhere.submit(open_files.raise_limit).result()
        return asyncio.run(both(elsewhere))


def _run(work, *args):
    return asyncio.run(work(*args))


@contextmanager
def ready_server(url, workers=1, **options):
    """With the default limits, once it has stocked up on deals and drawn each kind of reply."""
    open_files.raise_limit()
    with Server(url, workers, rate_limit="1", **options) as server:
        server.client().get("/").raise_for_status()
        asyncio.run(crowd(server.port, 16, 3, 50_000))
        time.sleep(3)
        yield server
