"""300 racers behind one address, each asking for what their page would, with the default limits."""

import asyncio
import random
import re
import time
from collections import Counter
from statistics import median

from app.solver import coach
from tests.lines import MONTE_CARLO
from tools.benchmarks.load import Player, percentile, ready_server
from tools.benchmarks.report import report

RACERS = 300
SECONDS_A_MOVE = 1.5  # on average
SECONDS_TO_JOIN = 15
SECONDS_A_REDRAWING = 12.5  # what a group of this size is told


class Racer(Player):
    """A browser with the round's stream open. It connects anew for each request."""

    def __init__(self, port, link, statuses):
        super().__init__(port)
        self.link, self.statuses = link, statuses
        self.starts_at = asyncio.get_running_loop().create_future()
        self.changed = asyncio.Event()
        self.messages = 0

    async def ask(self, method, path, form=None):
        """Returns the seconds that the request took, and where it leads."""
        async with Player(self.port, self.token) as line:
            began = time.perf_counter()
            self.statuses[await line.request(method, path, form)] += 1
            return time.perf_counter() - began, line.header(b"location")

    async def listen(self):
        async with Player(self.port, self.token) as stream:
            stream.send("GET", f"{self.link}/events")
            self.statuses[int((await stream.reader.readuntil(b"\r\n\r\n"))[9:12])] += 1
            while chunk := await stream.reader.read(1 << 16):
                starts = re.search(rb"event: starts\ndata: ([-\d.]+)", chunk)
                if starts and not self.starts_at.done():
                    self.starts_at.set_result(time.perf_counter() + float(starts[1]))
                self.messages += chunk.count(b"data-version")
                self.changed.set()

    async def keep_redrawing(self, path):
        while True:
            await self.changed.wait()
            await asyncio.sleep(wait := random.uniform(0, SECONDS_A_REDRAWING / 2))
            self.changed.clear()
            await self.ask("GET", path)
            await asyncio.sleep(SECONDS_A_REDRAWING - wait)

    async def play(self, path, line, seconds):
        for version, move in enumerate(line):
            await asyncio.sleep(random.uniform(0.5, 1.5) * SECONDS_A_MOVE)
            took, _ = await self.ask("POST", f"{path}/moves", {"move": move, "version": version})
            seconds.append(took)


async def race(port, size):
    """Returns each move's time, each racer's wait for the cards, the statuses, and the messages."""
    statuses, moves, waits, lines, tasks = Counter(), [], [], {}, []
    teacher = Racer(port, "", statuses)
    form = {"race": "on", "level": "easy", "maker_watches": "on"}
    _, link = await teacher.ask("POST", "/challenges", form)
    racers = [Racer(port, link, statuses) for _ in range(size)]
    joined = asyncio.Barrier(size + 1)

    async def take_part(racer, number):
        await asyncio.sleep(SECONDS_TO_JOIN * number / RACERS)
        await racer.ask("POST", f"{link}/join", {"name": f"Pupil {number}"})
        await racer.ask("GET", link)
        stream = asyncio.create_task(racer.listen())
        lobby = asyncio.create_task(racer.keep_redrawing(link))
        await joined.wait()
        starts_at = await racer.starts_at
        lobby.cancel()
        await asyncio.sleep(starts_at - time.perf_counter())
        stream.cancel()
        _, path = await racer.ask("GET", f"{link}/play")
        await racer.ask("GET", path)
        await racer.ask("GET", f"{path}/cards.js")
        waits.append(time.perf_counter() - starts_at)
        tasks.append(asyncio.create_task(racer.listen()))
        if path not in lines:
            lines[path] = coach.solve_deal(MONTE_CARLO, int(path.split("/")[2])).moves
        await racer.play(path, lines[path], moves)
        tasks.append(asyncio.create_task(racer.keep_redrawing(path)))

    async def start():
        await joined.wait()
        await teacher.ask("POST", f"{link}/start")

    await asyncio.gather(start(), *map(take_part, racers, range(size)))
    for task in tasks:
        task.cancel()
    return moves, waits, statuses, min(racer.messages for racer in racers)


def run(folder):
    random.seed(1)
    with ready_server(f"sqlite:///{folder}/race.db") as server:
        quiet, *_ = asyncio.run(race(server.port, 3))
        moves, waits, statuses, messages = asyncio.run(race(server.port, RACERS))
    refused = sum(count for status, count in statuses.items() if status >= 400)
    report(f"refused, of {statuses.total():,} requests", refused, at_most=0)
    report("the median move, in a race of three", 1000 * median(quiet), " ms")
    report("the median move, against that", median(moves) / median(quiet), "×", at_most=3)
    report("a move's 99th percentile", 1000 * percentile(moves, 0.99), " ms")
    report("from the start until the last racer has the cards", max(waits), " s")
    report("the fewest messages that a racer's streams had", messages, at_least=20)
