"""Server CPU for a player with 10,000 games, against one with 100."""

import asyncio
from statistics import median

from app.services.identity import new_token
from tests.servers import Server
from tools.benchmarks.load import Player, cpu_of, play
from tools.benchmarks.report import report
from tools.benchmarks.seeding import seed


async def costs(server, token, turn):
    async with Player(server.port, token) as player:
        with cpu_of(server.process) as pages:
            for path in ("/stats", "/stats?game=monte-carlo") * 60:
                assert await player.request("GET", path) == 200
        moves = []
        with cpu_of(server.process) as playing:
            await play(player, range(1 + turn * 30, 31 + turn * 30), moves)
    return pages[0], playing[0] / len(moves)


def run(folder):
    token = new_token()
    short, long = (Server(seed(f"{folder}/{n}.db", [token], n)) for n in (100, 10_000))
    with short, long:
        turns = [[asyncio.run(costs(s, token, turn)) for s in (short, long)] for turn in range(3)]
    for index, name in enumerate(["the stats page", "a move"]):
        report(name, median(b[index] / a[index] for a, b in turns), "×", at_most=2)
