"""100 Spanish Monte tables of five streams each: liveness, idle CPU, and memory over a soak."""

import asyncio
import re
import time
from contextlib import AsyncExitStack

import psutil

from tests.servers import Server
from tools.benchmarks.load import Player, cpu_of, crowd, percentile
from tools.benchmarks.report import report

TABLES, STREAMS, IDLE_SECONDS, SOAK_ROUNDS = 100, 5, 20, 14


async def next_table(stream):
    async with asyncio.timeout(30):
        await stream.reader.readuntil(b"data-version=")
        await stream.reader.readuntil(b"\n\n")


async def play_coup(host, path, streams, delays):
    for action in ("cut", "ready", "next"):
        start = time.perf_counter()
        status = await host.request("POST", f"{path}/actions", {"action": action})
        assert status == 200, status
        await asyncio.gather(*map(next_table, streams))
        delays.append(time.perf_counter() - start)


async def open_table(stack, port):
    host = await stack.enter_async_context(Player(port))
    host.send("POST", "/spanish-monte/tables", {"bots": 3})
    path = re.search(rb"location: (\S+)", await host.reader.readuntil(b"\r\n\r\n"))[1].decode()
    streams = [await stack.enter_async_context(Player(port)) for _ in range(STREAMS)]
    for stream in streams:
        stream.send("GET", f"{path}/events")
        await next_table(stream)
    return host, path, streams


async def measure(server):
    worker, delays, memory = psutil.Process(server.process.pid), [], []
    # Every round is the same work, so once the caches are full, growth is a leak.
    for turn in range(SOAK_ROUNDS):
        async with AsyncExitStack() as stack:
            tables = [await open_table(stack, server.port) for _ in range(TABLES)]
            if turn == 0:
                with cpu_of(server.process) as used:
                    await asyncio.sleep(IDLE_SECONDS)
                report(
                    f"{TABLES * STREAMS} idle streams", used[0] / IDLE_SECONDS * 100, "% of a core"
                )
            for host, path, streams in tables:
                # A fresh connection: the server has closed the idle one.
                async with Player(server.port, host.token) as again:
                    await play_coup(again, path, streams, delays)
            await crowd(server.port, 20, 5, 1_000_000 + 1000 * turn)
            memory.append(worker.memory_info().rss / 1e6)
    report(
        f"{len(delays):,} actions, each to five streams, p99", percentile(delays, 0.99) * 1e3, " ms"
    )
    print("  its memory after each round, in MB:", *map(round, memory))
    report("the worker's memory, at most", max(memory), " MB", at_most=200)
    report(
        "its growth over the soak's second half",
        memory[-1] / memory[len(memory) // 2 - 1],
        "×",
        at_most=1.05,
    )


def run(folder):
    with Server(f"sqlite:///{folder}/tables.db") as server:
        asyncio.run(measure(server))
