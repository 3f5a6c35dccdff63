"""Server CPU for a move in a database of 1,000,000 games, against one of 1,000."""

import asyncio
from statistics import median

from app.services.identity import new_token
from tests.servers import Server
from tools.benchmarks.load import Player, cpu_of, play
from tools.benchmarks.report import report
from tools.benchmarks.seeding import seed


async def cpu_a_move(server, tokens, turn):
    seconds = []

    async def one(index, token):
        async with Player(server.port, token) as player:
            deals = [(turn * 1000 + index * 10 + game + 1) * 104_729 for game in range(5)]
            await play(player, deals, seconds)

    with cpu_of(server.process) as used:
        await asyncio.gather(*(one(*pair) for pair in enumerate(tokens)))
    return used[0] / len(seconds)


def run(folder):
    tokens = [new_token() for _ in range(10_000)]
    playing = tokens[::1000]
    small = Server(seed(f"{folder}/small.db", playing, 100))
    big = Server(seed(f"{folder}/big.db", tokens, 100))
    with small, big:
        turns = [
            [asyncio.run(cpu_a_move(s, playing, turn)) for s in (small, big)] for turn in range(5)
        ]
    report("a move", median(b / a for a, b in turns), "×", at_most=1.5)
