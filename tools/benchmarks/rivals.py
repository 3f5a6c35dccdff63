"""Server CPU for a daily's ending among 100,000 players, and for a challenge of 300."""

import asyncio
import sqlite3
from contextlib import closing
from statistics import median

from app.services.identity import new_token
from app.solver import coach
from app.store.connect import open_engine
from app.store.migrate import migrate
from tests.lines import MONTE_CARLO, WINS
from tests.servers import Server
from tools.benchmarks.load import Player, cpu_of
from tools.benchmarks.report import report

DAILY = 2026122500


def seed(path, players):
    """As the schema before the totals had them, so that its migration counts them."""
    engine = open_engine(f"sqlite:///{path}")
    migrate(engine, "0006")
    engine.dispose()
    with closing(sqlite3.connect(path)) as database, database:
        everyone = [(player,) for player in range(1, players + 1)]
        database.executemany(
            "INSERT INTO players (id, created_at, latest_place, reset_place, preferences)"
            " VALUES (?, 0, 1, 0, '{}')",
            everyone,
        )
        database.executemany(
            "INSERT INTO games (player_id, game, deal, attempt, rules_version, log, started_at,"
            " played_at, seconds, result, result_cards_left, result_clean)"
            f" VALUES (?1, 'monte-carlo', '{DAILY}', 0, 1, '', 0, 0, 0,"
            " IIF(?1 % 26, 'lost', 'won'), ?1 % 26 * 2, 0)",
            everyone,
        )
    return f"sqlite:///{path}"


async def cost(server, token, path, times=200):
    async with Player(server.port, token) as player:
        with cpu_of(server.process) as used:
            for _ in range(times):
                assert await player.request("GET", path) == 200
    return used[0]


def play(server, deal, line, token):
    with server.client() as client:
        client.cookies.set("monte", token, domain="127.0.0.1")
        for move in line:
            client.post(f"/monte-carlo/{deal}/moves", data={"move": move}, follow_redirects=False)
        return client.post(f"/monte-carlo/{deal}/challenge").url.path


def run(folder):
    token, path = new_token(), f"/monte-carlo/{DAILY}"
    few, many = (Server(seed(f"{folder}/{n}.db", n)) for n in (100, 100_000))
    with few, many:
        for server in (few, many):
            assert server.client().get("/monte-carlo/daily/2026-12-25").url.path == path
            play(server, DAILY, coach.solve_deal(MONTE_CARLO, DAILY).moves, token)
        turns = [[asyncio.run(cost(s, token, path)) for s in (few, many)] for _ in range(5)]
        report("a daily's ending", median(b / a for a, b in turns), "×", at_most=1.2)

        deal, line = WINS[0]
        link = play(few, deal, line, token)
        for number in range(299):
            with few.client() as pupil:
                post = {"follow_redirects": False}
                pupil.post(f"{link}/join", data={"name": f"Pupil {number}"}, **post)
                for move in line[: 1 + number % 7]:
                    pupil.post(f"/monte-carlo/{deal}/moves", data={"move": move}, **post)
                pupil.post(f"/monte-carlo/{deal}/resign", **post)
        turns = [
            [asyncio.run(cost(few, token, p, 50)) for p in ("/nestor/1", link)] for _ in range(5)
        ]
        report(
            "300 entries, against a deal's page", median(b / a for a, b in turns), "×", at_most=8
        )
        with few.client() as client:
            client.cookies.set("monte", token, domain="127.0.0.1")
            page = client.get(link)
        assert page.text.count("data-entry=") == 300
        report("300 entries, gzipped", page.num_bytes_downloaded / 1000, " kB", at_most=20)
