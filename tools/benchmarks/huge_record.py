"""Other players' moves while a record of 100,000 results is downloaded, merged and deleted."""

import gzip
import re
import threading
import time
from contextlib import contextmanager
from statistics import median

import httpx
import psutil

from app.services.identity import new_token
from tools.benchmarks.load import Player, line, moves_beside, ready_server
from tools.benchmarks.report import report
from tools.benchmarks.seeding import seed

RESULTS = 100_000


async def download(port, token, name):
    """httpx unpacks the file, and raises if it is cut short."""
    url, lines = f"http://127.0.0.1:{port}/record/{name}", 0
    client = httpx.AsyncClient(cookies={"monte": token}, trust_env=False, timeout=None)
    async with client, client.stream("GET", url) as reply:
        async for chunk in reply.aiter_bytes():
            lines += chunk.count(b"\n")
    assert lines > RESULTS


async def chart(port, token):
    async with Player(port, token) as player:
        assert await player.request("GET", "/stats?span=all") == 200


async def merge(port, token, small_one_joins):
    """The other record's one result is the oldest of all, so that every place changes."""
    async with Player(port, token) as big, Player(port) as small:
        long_ago = {"waited": 10**9 - 1}
        await small.request("POST", "/monte-carlo/1/moves", {"move": line(1)[0]} | long_ago)
        await small.request("POST", "/monte-carlo/1/resign", long_ago)
        owner, joiner = (big, small) if small_one_joins else (small, big)
        await owner.request("POST", "/record/link")
        link = {"link": re.search(r"#[0-9a-f]{32}", gzip.decompress(owner.body).decode())[0]}
        path = "/private-link-do-not-share"
        assert await joiner.request("POST", path, link | {"preview": "yes"}) == 200
        assert await joiner.request("POST", path, link) == 303


async def delete(port, token):
    async with Player(port, token) as player:
        assert await player.request("POST", "/record/delete", {"confirm": "yes"}) == 303


@contextmanager
def growth_of(process):
    """Yields a list that ends up holding the most by which its memory grew, in MB."""
    worker, done, grown = psutil.Process(process.pid), threading.Event(), [0.0]
    before = worker.memory_info().rss

    def watch():
        while not done.wait(0.02):
            grown[0] = max(grown[0], (worker.memory_info().rss - before) / 1e6)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield grown
    finally:
        done.set()


def run(folder):
    token = new_token()
    url = seed(f"{folder}/huge.db", [token], RESULTS, since=time.time() - RESULTS)
    with ready_server(url) as server:
        for name, work, *args in (
            ("the JSON download", download, "monte.json"),
            ("the CSV download", download, "history.csv"),
            ("the charts of all results", chart),
            ("a one-game device joins it", merge, True),
            ("it joins a one-game device", merge, False),
            ("deleting it", delete),
        ):
            start = time.perf_counter()
            with growth_of(server.process) as grown:
                alone, beside, _ = moves_beside(server.port, work, token, *args)
            print(f"  {name} took {time.perf_counter() - start - 3:.1f} s, and no move was refused")
            report(f"{name}: the median move", median(beside) / median(alone), "×", at_most=10)
            report(f"{name}: the slowest, against the slowest alone", max(beside) / max(alone), "×")
            report(f"{name}: the worker grew by", grown[0], " MB", at_most=50)
