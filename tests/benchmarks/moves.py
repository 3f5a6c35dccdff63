"""Server CPU for a stored move, against an empty FastAPI route on the same uvicorn."""

import asyncio
import sys
from statistics import median

from tests.benchmarks.load import Player, cpu_a_move, cpu_of
from tests.benchmarks.report import report
from tests.servers import Server


def cpu_a_request(server, players, each):
    async def one():
        async with Player(server.port) as player:
            for _ in range(each):
                assert await player.request("GET", "/healthz") == 200

    async def everyone():
        await asyncio.gather(*(one() for _ in range(players)))

    with cpu_of(server.process) as used:
        asyncio.run(everyone())
    return used[0] / (players * each)


def run(folder):
    monte, empty = Server(f"sqlite:///{folder}/moves.db"), Server("")
    empty.command = [sys.executable, "-m", "uvicorn", "tests.benchmarks.empty_app:app"]
    empty.command += [f"--port={empty.port}", "--log-level=warning"]
    with monte, empty:
        for players in (32, 1):
            turns = [
                (
                    cpu_a_move(monte, players, 128 // players, 100_000 * players + 2000 * turn),
                    cpu_a_request(empty, players, 8000 // players),
                )
                for turn in range(3)
            ]
            who = f"{players} at once" if players > 1 else "one player"
            report(f"{who}, a move", median(move for move, _ in turns) * 1e6, " µs")
            report(f"{who}, the empty route", median(route for _, route in turns) * 1e6, " µs")
            report(f"{who}, ratio", median(move / route for move, route in turns), "×", at_most=8)
