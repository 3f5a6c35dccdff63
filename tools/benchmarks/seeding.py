"""Filling a SQLite database with finished games, far faster than playing them."""

import sqlite3
from contextlib import closing

from app.services.identity import hashed
from app.store.database import Database
from tests.lines import LOSSES, WINS


def seed(path, tokens, games_each, since=0):
    """Each token's player gets that many results, two wins to a loss, with figures to match.

    The games are a second apart, from the time `since`. Their logs are not those of their deals,
    so they come already rated and reviewed.
    """
    Database(f"sqlite:///{path}").close()
    logs = {True: " ".join(WINS[0][1]), False: " ".join(LOSSES[0][1])}
    losses = games_each // 3

    def games():
        for place in range(1, games_each + 1):
            for player in range(1, len(tokens) + 1):
                won, deal = place % 3 != 0, (place * 7_654_321 + player * 977) % 10**9
                result = ("won" if won else "lost", since + place, place, 6 * (not won), won)
                yield player, str(deal), logs[won], since + place, since + place, *result

    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size=-1000000")
        for player, token in enumerate(tokens, 1):
            database.execute(
                "INSERT INTO players (id, created_at, latest_place, reset_place, preferences)"
                " VALUES (?, 0, ?, 0, '{}')",
                (player, games_each),
            )
            database.execute("INSERT INTO tokens VALUES (?, ?, 0)", (hashed(token), player))
            for game in ("", "monte-carlo"):
                figures = (
                    player,
                    game,
                    games_each - losses,
                    losses,
                    games_each % 3,
                    games_each - losses,
                )
                database.execute(
                    "INSERT INTO stats VALUES (?, ?, ?, ?, ?, 2, ?, 0, 90, 34, NULL, 0)", figures
                )
        database.executemany(
            "INSERT INTO games (player_id, game, deal, attempt, rules_version, log, started_at,"
            " played_at, seconds, result, result_at, result_place, result_length, result_seconds,"
            " result_moves, result_cards_left, result_clean)"
            " VALUES (?, 'monte-carlo', ?, 0, 1, ?, ?, ?, 90, ?, ?, ?, 29, 90, 29, ?, ?)",
            games(),
        )
        database.execute(
            "INSERT INTO first_endings SELECT id, 10 + id % 35, 'medium', result FROM games"
        )
        database.execute(
            "INSERT INTO findings SELECT id, result_length, 'bad luck', '', '{}' FROM games"
            " WHERE result = 'lost'"
        )
    return f"sqlite:///{path}"
