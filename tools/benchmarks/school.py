"""300 pupils behind one address, with the default limits: what is refused, and a hint's wait."""

import asyncio
import time
from collections import Counter
from statistics import median

from app.engine.catalogue import GAMES
from app.solver import levels
from tools.benchmarks.load import Player, Visitor, line, ready_server
from tools.benchmarks.report import report

PUPILS = 300
# Their verdicts each take seconds.
HARD_DEALS = [f"/klondike-3/{deal}" for deal in (54, 58, 99, 138)]


async def each_of(count, seconds, lesson):
    """They arrive evenly over that time."""

    async def one(index):
        await asyncio.sleep(index * seconds / count)
        return await lesson(index)

    return await asyncio.gather(*map(one, range(count)))


async def a_lesson(port, index):
    """A pupil with a new browser tries everything that has a limit."""
    pupil, statuses = Visitor(port), []

    async def do(path, form=None):
        statuses.append(await pupil.visit(path, form))
        await asyncio.sleep(2)
        return pupil.path

    deal = await do("/monte-carlo/new")
    await do(f"{deal}/moves", {"move": line(int(deal.split("/")[2]))[0]})
    await do(f"{deal}/hint", {})
    await do(f"{deal}/picture.png")
    await do(f"{deal}/resign", {})
    await do(f"{deal}/review")
    await do(f"{deal}/challenge", {})
    await do("/klondike/new?level=hard")
    await do(f"/monte-carlo/puzzles/{1 + index % 20}")
    table = await do("/spanish-monte/tables", {"bots": 3})
    async with Player(port, pupil.token) as stream:
        stream.send("GET", f"{table}/events")
        statuses.append(int((await stream.reader.readline()).split()[1]))
        await do(f"{table}/actions", {"action": "cut"})
    return statuses


async def hard_deal(port, game):
    visitor = Visitor(port)
    return await visitor.visit(f"/{game}/new?level=hard"), int(visitor.path.split("/")[-1])


async def hint_seconds(port, first_deal):
    seconds = []
    async with Player(port) as player:
        for deal in range(first_deal, first_deal + 40):
            start = time.perf_counter()
            assert await player.request("POST", f"/monte-carlo/{deal}/hint") in (200, 409)
            seconds.append(time.perf_counter() - start)
    return median(seconds)


async def hints_beside_verdicts(port):
    quiet = await hint_seconds(port, 3000)
    verdicts = [asyncio.create_task(Visitor(port).visit(f"{deal}/verdict")) for deal in HARD_DEALS]
    await asyncio.sleep(0.7)
    busy = await hint_seconds(port, 3100)
    assert sum(not verdict.done() for verdict in verdicts) >= 2, "the verdicts were too easy"
    await asyncio.gather(*verdicts)
    return busy / quiet


def report_refusals(name, statuses):
    refused = Counter(status for status in statuses if status != 200)
    report(f"{name}: refused {dict(refused) or ''}".strip(), refused.total(), at_most=0)


def run(folder):
    with ready_server(f"sqlite:///{folder}/school.db") as server:
        port = server.port
        visits = asyncio.run(
            each_of(PUPILS, 5, lambda _: Visitor(port).visit("/monte-carlo/daily"))
        )
        report_refusals(f"{PUPILS} first visits to the daily in five seconds", visits)
        for number in (1, 2):
            lessons = asyncio.run(each_of(PUPILS, 60, lambda index: a_lesson(port, index)))
            statuses = [status for lesson in lessons for status in lesson]
            report_refusals(f"school {number}, {len(statuses):,} requests", statuses)
        for game in ("monte-carlo", "klondike"):
            dealt = asyncio.run(each_of(40, 0, lambda _, game=game: hard_deal(port, game)))
            report_refusals(f"40 hard deals of {game} at once", [status for status, _ in dealt])
            hard = sum(levels.level_of(GAMES[game], deal) == "hard" for _, deal in dealt)
            report("of which hard", hard, at_least=40)
            report("and different", len({deal for _, deal in dealt}))
        ratio = asyncio.run(hints_beside_verdicts(port))
        report("a hint beside four hard verdicts, against alone", ratio, "×", at_most=3)
