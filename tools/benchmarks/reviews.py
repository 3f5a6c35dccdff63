"""250 players of draw three, who each act every 1.5 s and review every game, on one worker."""

import asyncio
import gzip
import time
from collections import Counter
from itertools import count
from math import inf
from random import Random

from app.engine.catalogue import GAMES
from tests.solver.klondike_games import hasty_game
from tools.benchmarks.load import Player, percentile, ready_server
from tools.benchmarks.report import report

GAME = "klondike-3"
PLAYERS = 250
PAUSE = 1.5  # seconds between a player's actions
SECONDS = 180
QUIET_REVIEWS = 60
MOVES_A_REQUEST = 50


def finished_games(first_deal):
    """A hasty player's games. One that goes round in circles is given up."""
    for deal in count(first_deal):
        game = hasty_game(GAMES[GAME], deal)
        if game.log:
            yield deal, game.log, bool(game.legal)


class Reviewer(Player):
    def __init__(self, port, statuses, waits):
        super().__init__(port)
        self.statuses, self.waits = statuses, waits

    async def request(self, *args):
        self.statuses[await super().request(*args)] += 1

    def has_finding(self):
        is_packed = self.header(b"content-encoding") == "gzip"
        return b"data-cause" in (gzip.decompress(self.body) if is_packed else self.body)

    async def skip_ahead(self, deal, moves):
        for first in range(0, len(moves), MOVES_A_REQUEST):
            form = [("move", move) for move in moves[first : first + MOVES_A_REQUEST]]
            await self.request("POST", f"/{GAME}/{deal}/moves", form)

    async def finish(self, deal, moves, gives_up, pause, end=inf):
        """Plays the rest of a game, and opens its review. Like the page, it asks every second.

        At the time `end` it stops playing, but still waits for a review that it has opened.
        """
        for move in moves:
            if time.perf_counter() > end:
                return
            await asyncio.sleep(pause)
            await self.request("POST", f"/{GAME}/{deal}/moves", {"move": move})
        if gives_up:
            await asyncio.sleep(pause)
            await self.request("POST", f"/{GAME}/{deal}/resign")
        await asyncio.sleep(PAUSE)
        start = time.perf_counter()
        await self.request("GET", f"/{GAME}/{deal}/review")
        to_game = time.perf_counter() - start
        while not self.has_finding():
            await asyncio.sleep(1)
            await self.request("GET", f"/{GAME}/{deal}/review")
        self.waits.append((to_game, time.perf_counter() - start))


async def one_at_a_time(port, games):
    waits = []
    async with Reviewer(port, Counter(), waits) as player:
        for deal, moves, gives_up in games:
            await player.skip_ahead(deal, moves[:-1])
            await player.finish(deal, moves[-1:], gives_up, pause=0)
    return waits


async def all_at_once(port, games):
    """Each player begins somewhere in a game, so that games end as often as they would all day."""
    statuses, waits, random = Counter(), [], Random(1)

    async def keep_playing(player, deal, moves, gives_up):
        await asyncio.sleep(random.uniform(0, PAUSE))
        async with player:
            while time.perf_counter() < end:
                await player.finish(deal, moves, gives_up, PAUSE, end)
                deal, moves, gives_up = games.pop()

    begun = []
    for deal, moves, gives_up in (games.pop() for _ in range(PLAYERS)):
        made = random.randrange(len(moves))
        async with Reviewer(port, statuses, waits) as player:
            await player.skip_ahead(deal, moves[:made])
        begun.append((player, deal, moves[made:], gives_up))
    end = time.perf_counter() + SECONDS
    await asyncio.gather(*(keep_playing(*one) for one in begun))
    return statuses, waits


def run(folder):
    games = finished_games(600_000)
    few, many = ([next(games) for _ in range(size)] for size in (QUIET_REVIEWS, 10 * PLAYERS))
    with ready_server(f"sqlite:///{folder}/reviews.db") as server:
        quiet = asyncio.run(one_at_a_time(server.port, few))
        statuses, busy = asyncio.run(all_at_once(server.port, many))
    report(
        f"requests refused, of {statuses.total():,}", statuses.total() - statuses[200], at_most=0
    )
    report("reviews", len(busy))
    for index, what in enumerate(("game", "finding")):
        alone, crowded = (percentile([it[index] for it in all_], 0.95) for all_ in (quiet, busy))
        report(f"95th percentile to the {what}, quiet", alone, " s")
        report(f"95th percentile to the {what}, with {PLAYERS} players", crowded, " s")
        report(f"to the {what}", crowded / alone, "×", at_most=10)
