"""Server CPU for a stored move, against an empty FastAPI route on the same uvicorn."""

import asyncio
import sys
from statistics import median

from tests.servers import Server
from tools.benchmarks.load import Player, cpu_of, crowd, ready_server
from tools.benchmarks.report import report

TURNS = 6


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


def one_run(url, empty, players):
    """A new server. Short turns alternate, so that both meet the same weather on the machine."""
    move = route = 0
    with ready_server(url) as monte:
        for turn in range(TURNS):
            with cpu_of(monte.process) as used:
                moves = asyncio.run(crowd(monte.port, players, 48 // players, 100_000 + 48 * turn))
            move += used[0] / len(moves) / TURNS
            route += cpu_a_request(empty, players, 4800 // players) / TURNS
    return move, route


def empty_server():
    empty = Server("")
    empty.command = [sys.executable, "-m", "uvicorn", "tools.benchmarks.empty_app:app"]
    empty.command += [f"--port={empty.port}", "--log-level=warning"]
    return empty


def run(folder):
    with empty_server() as empty:
        for players in (16, 1):
            runs = [
                one_run(f"sqlite:///{folder}/{players}-{n}.db", empty, players) for n in range(5)
            ]
            who = f"{players} at once" if players > 1 else "one player"
            ratios = [move / route for move, route in runs]
            report(f"{who}, a move", median(move for move, _ in runs) * 1e6, " µs")
            report(f"{who}, the empty route", median(route for _, route in runs) * 1e6, " µs")
            print(f"  {who}, five runs: {min(ratios):.2f}× to {max(ratios):.2f}×")
            report(f"{who}, median", median(ratios), "×", at_most=10)
