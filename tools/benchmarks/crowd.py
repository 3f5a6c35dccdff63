"""200 players moving at once, and moves' 99th percentile while hints are asked for nonstop."""

import asyncio
import time
from itertools import count
from statistics import median

from tests.servers import Server
from tools.benchmarks.load import Player, crowd, line, percentile
from tools.benchmarks.report import report

_fresh_deals = count(5_000_000)


async def p99_of_moves(port, first_deal, askers):
    """Each asker wants a hint on a deal that no cache has seen, as soon as the last one came."""
    hints, done = [], asyncio.Event()

    async def ask():
        async with Player(port) as player:
            while not done.is_set():
                hints.append(
                    await player.request("POST", f"/monte-carlo/{next(_fresh_deals)}/hint")
                )

    asking = [asyncio.create_task(ask()) for _ in range(askers)]
    seconds = await crowd(port, 10, 5, first_deal, pause=0.05)
    done.set()
    await asyncio.gather(*asking)
    return percentile(seconds, 0.99), hints.count(200)


def run(folder):
    for deal in range(100_000, 100_400):
        line(deal)
    for workers in (1, 2):
        with Server(f"sqlite:///{folder}/{workers}.db", workers) as server:
            start = time.perf_counter()
            seconds = asyncio.run(crowd(server.port, 200, 2))  # raises at the first error
            rate = round(len(seconds) / (time.perf_counter() - start))
            report(f"{workers} worker(s), {len(seconds):,} moves and no error", rate, " a second")

    with Server(f"sqlite:///{folder}/hints.db") as server:
        asyncio.run(crowd(server.port, 10, 10))
        turns = [
            [
                asyncio.run(p99_of_moves(server.port, 200_000 + 1000 * turn + 100 * n, n))
                for n in (0, 4)
            ]
            for turn in range(3)
        ]
    report("quiet", median(quiet[0] for quiet, _ in turns) * 1000, " ms")
    hints = sum(busy[1] for _, busy in turns)
    report(f"beside {hints:,} hints", median(busy[0] for _, busy in turns) * 1000, " ms")
    report("99th percentile", median(busy[0] / quiet[0] for quiet, busy in turns), "×", at_most=2)
