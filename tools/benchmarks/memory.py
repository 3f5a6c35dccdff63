"""The peak memory of a server and all its processes, with every game in use at once."""

import asyncio
import gzip
import sys
from collections import Counter
from contextlib import AsyncExitStack, suppress
from itertools import count, cycle, islice

import psutil

from app.engine.catalogue import GAMES
from tests.servers import Server
from tests.solver.ordinary_games import REVIEWED, ordinary_games
from tools.benchmarks.load import Player, Visitor
from tools.benchmarks.report import report
from tools.benchmarks.tables import open_table, play_coup

SECONDS = {1: 60, 2: 40}  # by the number of workers
TABLES, LIMIT = 20, 512
LEVELS = ("easy", "medium", "hard", "winnable", "adaptive", "any")
# Deals whose searches take from 20 to 80 MB each.
HARD_VERDICTS = [
    [f"/spider-4/{deal}" for deal in (43, 90, 41)],
    [f"/klondike-3/{deal}" for deal in (54, 58, 138, 99)],
]
HARD_LOSSES = [("klondike-3", 54), ("spider-4", 43), ("freecell", 11982)]
HARD_HINT = "/freecell/11982"
# All at one priority, so that the long searches go on together, as they do on many cores.
ALL_ALIKE = "import os; os.nice(19)\n"


def sizes(server):
    """The RSS, the PSS and the number of a server's processes, at this moment."""
    parent, found = psutil.Process(server.process.pid), []
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            # Until it has begun its own program, a child only shows its parent's memory again.
            if process is parent or process.cmdline() != process.parent().cmdline():
                found.append(process.memory_full_info())
    return sum(it.rss for it in found), sum(it.pss for it in found), len(found)


class Crowd:
    """Players of every game. It counts the answers that they get."""

    def __init__(self, port):
        self.port, self.answered = port, Counter()

    async def ask(self, visitor, kind, path, form=None):
        """Like a page, it asks again while the coach is busy."""
        while (status := await visitor.visit(path, form)) == 503:
            await asyncio.sleep(1)
        assert status in (200, 409), f"{path} got {status}"
        self.answered[kind] += status == 200

    async def verdicts(self, paths):
        for path in paths:
            await self.ask(Visitor(self.port), "hard verdicts", f"{path}/verdict")

    async def lose(self, slug, deal, moves):
        visitor, path = Visitor(self.port), f"/{slug}/{deal}"
        for first in range(0, len(moves), 100):
            form = [("move", move) for move in moves[first : first + 100]]
            await self.ask(visitor, "sets of moves", f"{path}/moves", form)
        await visitor.visit(f"{path}/resign", {})
        await self.ask(visitor, "review pages", f"{path}/review")
        while b"data-cause" not in gzip.decompress(visitor.body):
            await asyncio.sleep(1)
            await self.ask(visitor, "review pages", f"{path}/review")
        self.answered["reviews"] += 1
        await self.ask(visitor, "statistics", f"/stats?game={slug}")

    async def play(self, slug):
        visitor = Visitor(self.port)
        for day, level in enumerate(cycle(LEVELS)):
            await self.ask(visitor, "new deals", f"/{slug}/new?level={level}")
            path = visitor.path.partition("?")[0]
            await self.ask(visitor, "hints", f"{path}/hint", {})
            await self.ask(visitor, "pictures", f"{path}/picture.png")
            if GAMES[slug].takes_skill:
                await self.ask(visitor, "dailies", f"/{slug}/daily/2026-12-{1 + day % 28:02}")
            await visitor.visit(f"/{slug}/spares")
            await asyncio.sleep(1)

    async def puzzles(self):
        for number in count(1):
            await self.ask(Visitor(self.port), "puzzles", f"/monte-carlo/puzzles/{number}")
            await asyncio.sleep(1)

    async def spanish_monte(self):
        while True:
            async with AsyncExitStack() as stack:
                tables = [await open_table(stack, self.port) for _ in range(TABLES)]
                for host, path, streams in tables:
                    async with Player(self.port, host.token) as again:
                        await play_coup(again, path, streams, [])
                    self.answered["coups"] += 1
                    await asyncio.sleep(0.5)


async def peaks(server, losses, seconds):
    crowd = Crowd(server.port)
    work = [
        *map(crowd.verdicts, HARD_VERDICTS),
        crowd.ask(Visitor(server.port), "hints", f"{HARD_HINT}/hint", {}),
        *(crowd.lose(*loss) for loss in losses),
        *map(crowd.play, GAMES),
        crowd.puzzles(),
        crowd.spanish_monte(),
    ]
    tasks, samples = list(map(asyncio.create_task, work)), []
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while True:
                samples.append(await asyncio.to_thread(sizes, server))
                await asyncio.sleep(0.2)
    for task in tasks:
        if task.done():
            task.result()  # something was refused
        task.cancel()
    print("  answered:", ", ".join(f"{n} {kind}" for kind, n in sorted(crowd.answered.items())))
    return *map(max, zip(*samples, strict=True)), crowd.answered["hard verdicts"]


def run(folder):
    if sys.platform != "linux":
        print("  left out, as only Linux gives a process's PSS")
        return
    losses = [
        (slug, deal, GAMES[slug].moves(GAMES[slug].deal(deal))[:1]) for slug, deal in HARD_LOSSES
    ]
    for rules in REVIEWED:
        losses += [(rules.slug, *game) for game in islice(ordinary_games(rules, won=False), 2)]
    for name, workers in (("one worker", 1), ("two workers", 2)):
        url = f"sqlite:///{folder}/memory-{workers}.db"
        with Server(url, workers, before=ALL_ALIKE) as server:
            rss, pss, processes, verdicts = asyncio.run(peaks(server, losses, SECONDS[workers]))
        # On a busy machine no search gets far enough to reach its peak.
        report(f"{name}, hard verdicts that were finished", verdicts, at_least=1)
        report(f"{name}, processes", processes)
        report(f"{name}, PSS", round(pss / 1e6), " MB", at_most=LIMIT * workers)
        report(f"{name}, the sum of RSS", round(rss / 1e6), " MB", at_most=LIMIT * workers)
