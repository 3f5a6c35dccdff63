"""Server CPU for an action at a table with 500 watchers, in solitaire moves."""

import asyncio
from contextlib import AsyncExitStack

from tools.benchmarks.load import Player, Visitor, cpu_a_move, cpu_of, ready_server
from tools.benchmarks.report import report
from tools.benchmarks.tables import next_table

WATCHERS, TABLES = 500, 4


async def cpu_an_action(server):
    host = Visitor(server.port)
    await host.visit("/spanish-monte/tables", {"bots": 3})
    table, actions = host.path, ("cut", "ready", "next")
    async with AsyncExitStack() as stack:
        streams = [await stack.enter_async_context(Player(server.port)) for _ in range(WATCHERS)]
        for stream in streams:
            stream.send("GET", f"{table}/events")
        await asyncio.gather(*map(next_table, streams))
        with cpu_of(server.process) as used:
            for action in actions:
                assert await host.visit(f"{table}/actions", {"action": action}) == 200
                await asyncio.gather(*map(next_table, streams))
    return used[0] / len(actions)


def run(folder):
    with ready_server(f"sqlite:///{folder}/watchers.db") as server:
        asyncio.run(cpu_an_action(server))
        action = sum(asyncio.run(cpu_an_action(server)) for _ in range(TABLES)) / TABLES
        report("an action", action / cpu_a_move(server), " moves", at_most=100)
