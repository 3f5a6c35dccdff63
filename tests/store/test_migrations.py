import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.services.identity import hashed, new_token
from app.services.preferences import Preferences
from app.solver import coach
from app.store.connect import open_engine, whole_database
from app.store.migrate import migrate
from app.store.schema import metadata
from tests.building_lines import greedy_deal
from tests.lines import MONTE_CARLO, WINS
from tests.markup import words
from tests.servers import Server


@pytest.fixture(params=["sqlite", "postgresql"])
def blank_url(request):
    return request.getfixturevalue(f"{request.param}_url")


def test_migrations_match_the_tables(blank_url):
    engine = open_engine(blank_url)
    migrate(engine)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


@pytest.mark.slow
def test_results_stored_before_challenges_are_totalled_and_can_be_entered(blank_url):
    """One player won a daily cleanly, and the other rescued a loss on it."""
    deal, line = 2026122500, list(coach.solve_deal(MONTE_CARLO, 2026122500).moves)
    logs = {1: line, 2: [line[0], "resign", "undo", *line[1:]]}
    engine, token = open_engine(blank_url), new_token()
    migrate(engine, "0006")
    with whole_database(engine, write=True) as connection:
        run = connection.exec_driver_sql
        for player, log in logs.items():
            run(f"INSERT INTO players VALUES ({player}, 0, 1, 1, '{{}}', 0)")
            run(
                "INSERT INTO games (player_id, game, deal, attempt, rules_version, log, started_at,"
                " played_at, seconds, result, result_at, result_place, result_length,"
                " result_seconds, result_moves, result_cards_left, result_clean)"
                f" VALUES ({player}, 'monte-carlo', '{deal}', 0, 1, '{' '.join(log)}', 0, 90, 90,"
                f" 'won', 90, 1, {len(log)}, 90, {len(line)}, 0, {int(player == 1)})"
            )
        run(f"INSERT INTO tokens VALUES ('{hashed(token)}', 2, 0)")
        run(f"INSERT INTO dailies VALUES ('monte-carlo', '2026-12-25', '{deal}')")
    engine.dispose()
    with Server(blank_url) as server, server.client() as client:
        client.cookies.set("monte", token, domain="127.0.0.1")
        path = f"/monte-carlo/{deal}"
        assert "One other player has finished this daily, and won." in words(client.get(path))
        standings = words(client.post(f"{path}/challenge"))
        assert "(you) 50 cards left, no hints, 1 move · cleared it later" in standings


def test_the_stored_name_guest_becomes_no_name(blank_url):
    engine = open_engine(blank_url)
    migrate(engine, "0010")
    with whole_database(engine, write=True) as connection:
        for number, name in enumerate(("Guest", "Ana", "Guest 2", ""), 1):
            connection.exec_driver_sql(
                "INSERT INTO members (code, number, name, joined_at, coups_won)"
                f" VALUES ('ABCDEF', {number}, '{name}', 0, 0)"
            )
    migrate(engine)
    with whole_database(engine, write=False) as connection:
        names = connection.exec_driver_sql("SELECT name FROM members ORDER BY number")
        assert names.scalars().all() == ["", "Ana", "Guest 2", ""]
    engine.dispose()


@pytest.mark.slow
def test_servers_that_start_together_share_one_new_database(blank_url):
    servers = [Server(blank_url) for _ in range(3)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        for server in servers:
            assert server.client().get("/healthz").text == "ok"
    finally:
        for server in servers:
            server.kill()


def test_results_stored_before_scores_gain_their_score_moves_and_time(blank_url):
    """One Klondike win is from before a reset, and so counts for nothing."""
    (won, winning), (lost, losing) = (greedy_deal("klondike", it) for it in ("won", "lost"))
    played = [(won, winning, "won", 500), (lost, losing, "lost", 30.2), (6, ["x"] * 34, "won", 60)]
    engine = open_engine(blank_url)
    migrate(engine, "0011")
    with whole_database(engine, write=True) as connection:
        run = connection.exec_driver_sql
        run("INSERT INTO players VALUES (1, 0, 3, 1, '{}', 0, NULL, 0)")
        for place, (deal, log, outcome, seconds) in enumerate(played, 1):
            game = "klondike" if place < 3 else "monte-carlo"
            run(
                "INSERT INTO games (player_id, game, deal, attempt, rules_version, log, started_at,"
                " played_at, seconds, result, result_place, result_length, result_seconds,"
                f" result_moves) VALUES (1, '{game}', '{deal}', 0, 1, '{' '.join(log)} restart', 0,"
                f" 0, 999, '{outcome}', {place}, {len(log)}, {seconds}, {len(log)})"
            )
        for game in ("", "klondike", "monte-carlo"):
            run(f"INSERT INTO stats VALUES (1, '{game}', 0, 0, 0, 0, 0, 0, NULL)")
    migrate(engine)
    with engine.connect() as connection:
        query = "SELECT game, best_score, fewest_moves, seconds FROM stats ORDER BY game"
        found = connection.exec_driver_sql(query).all()
    engine.dispose()
    score = Game.replay(GAMES["klondike"], lost, losing).score
    assert found == [
        ("", score, 34, 90),
        ("klondike", score, None, 30),
        ("monte-carlo", None, 34, 60),
    ]


def test_existing_players_keep_their_difficulty(blank_url):
    stored = {(4, "{}"): "winnable", (5, '{"clock": true}'): "winnable"}
    stored |= {(9, '{"level": "hard"}'): "hard", (0, '{"level": "any"}'): "any"}
    engine = open_engine(blank_url)
    migrate(engine, "0012")
    with whole_database(engine, write=True) as connection:
        for results, chosen in stored:
            connection.exec_driver_sql(
                "INSERT INTO players (created_at, latest_place, reset_place, preferences)"
                f" VALUES (0, {results}, 0, '{chosen}')"
            )
    migrate(engine)
    with engine.connect() as connection:
        rows = connection.exec_driver_sql("SELECT preferences FROM players ORDER BY id").scalars()
        kept = [Preferences(**json.loads(row)) for row in rows]
    engine.dispose()
    assert [it.level for it in kept] == list(stored.values()) and kept[1].clock


def test_a_group_keeps_its_game_and_shares_nothing_new(blank_url):
    deal, line = WINS[0]
    engine = open_engine(blank_url)
    migrate(engine, "0015")
    with whole_database(engine, write=True) as connection:
        for statement in (
            "players (id, created_at, latest_place, reset_place, preferences)"
            " VALUES (1, 0, 0, 0, '{}')",
            "games (player_id, game, deal, attempt, rules_version, log, started_at, played_at,"
            f" seconds) VALUES (1, 'monte-carlo', '{deal}', 0, 1, '{' '.join(line[:2])}', 0, 0, 0)",
            "challenge_groups VALUES (1, 'monte-carlo', 1, 1, 3)",
            "challengers VALUES (1, 1, 1, 'Ana', 0)",
            f"challenges VALUES ('abc', 1, 1, '{deal}')",
            "entries (code, player_id, joined_at, seen) VALUES ('abc', 1, 77, 1)",
        ):
            connection.exec_driver_sql(f"INSERT INTO {statement}")
    migrate(engine)
    with engine.connect() as connection:
        query = (
            "SELECT challenges.game, made_at, starter, shares_dailies, games.cards_left"
            " FROM challenges, challengers, games"
        )
        assert connection.exec_driver_sql(query).all() == [("monte-carlo", 77, None, None, 48)]
    engine.dispose()
