"""`monte status`."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from sqlalchemy import insert, make_url

from app import __version__
from app.cli import main
from app.store import games, players, status
from app.store.connect import open_engine
from app.store.migrate import migrate
from app.store.schema import exercises, members
from tests.operations.traffic import move
from tests.servers import Server

MONDAY, WEDNESDAY = (datetime(2027, 3, day, tzinfo=UTC).timestamp() for day in (1, 3))


@pytest.fixture
def printed(monkeypatch, capsys):
    def run(url, *words):
        monkeypatch.setenv("MONTE_DATABASE_URL", url)
        main(["status", *words])
        return capsys.readouterr().out

    return run


@pytest.fixture
def complaint(printed, capsys):
    def run(url):
        with pytest.raises(SystemExit, match="2"):
            printed(url)
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def files_in(folder):
    """Without the index of the log, in which every reader leaves a mark."""
    return {it.name: it.name.endswith("-shm") or it.read_bytes() for it in folder.iterdir()}


def fill(tx):
    _idle, old, monday, today, puzzler, punter = (players.add(tx, n, 0).id for n in "abcdef")
    players.add(tx, "new", WEDNESDAY)
    times = [(old, MONDAY - 1), (monday, MONDAY), (monday, WEDNESDAY - 1)]
    for deal, (player, when) in enumerate([*times, (today, WEDNESDAY), (today, WEDNESDAY + 9)]):
        games.add(tx, player, "nestor", deal, 1, when)
    games.add(tx, today, "nestor", 4, 1, WEDNESDAY, attempt=1)
    puzzle = dict.fromkeys(("game", "kind", "number", "cells", "stock", "log"), "")
    puzzle |= {"rules_version": 1, "clean": 0}
    tx.run(insert(exercises).values(player_id=puzzler, played_at=MONDAY, **puzzle))
    seat = {"code": "ABCDE", "name": "Ana", "joined_at": WEDNESDAY, "coups_won": 0}
    tx.run(insert(members).values(number=1, player_id=punter, **seat))
    tx.run(insert(members).values(number=2, player_id=None, **seat))


@pytest.mark.anyio
async def test_it_counts_by_utc_days_and_from_monday(database, database_url, printed, monkeypatch):
    await database.write(fill)
    monkeypatch.setattr("app.commands.status.time", SimpleNamespace(time=lambda: WEDNESDAY + 86399))
    (line,) = printed(database_url, "--json").splitlines()
    found = json.loads(line)
    assert found.pop("database_bytes") > 100_000
    assert found.pop("database").endswith(make_url(database_url).database)
    assert found == {
        "release": __version__,
        "players_today": 3,
        "players_this_week": 5,
        "players": 7,
        "games_today": 2,
        "games_this_week": 4,
        "games": 5,
    }
    text = printed(database_url)
    assert "Players: 3 today, 5 this week, 7 in all\nGames: 2 today, 4 this week, 5 in all" in text
    assert "Ana" not in text


def test_no_password_is_printed(postgresql_url, printed):
    migrate(open_engine(postgresql_url))
    url = make_url(postgresql_url)
    password = url.password or "hunter2"
    url = url.set(username=url.username or "postgres", password=password)
    text = printed(url.update_query_dict({"password": password}).render_as_string(False))
    assert url.database in text
    assert f":{password}@" not in text and f"={password}" not in text


def test_a_move_is_stored_in_the_middle_of_the_count(database_url, printed, monkeypatch):
    count = status._games

    def after_a_move(*args):
        assert move(server.client(), "7H-7C", 0).status_code == 200
        return count(*args)

    monkeypatch.setattr(status, "_games", after_a_move)
    with Server(database_url) as server:
        seen = [json.loads(printed(database_url, "--json")) for _ in range(2)]
    assert [(it["players"], it["games"]) for it in seen] == [(0, 0), (1, 1)]


@pytest.mark.parametrize("was_killed", [False, True])
def test_the_files_of_a_stopped_server_stay_as_they_are(tmp_path, printed, was_killed):
    folder = tmp_path / "my games #1"
    url = f"sqlite:///{folder / 'monte.db'}"
    with Server(url) as server:
        move(server.client(), "7H-7C", 0)
        if was_killed:
            server.kill()
    before = files_in(folder)
    assert ("monte.db-wal" in before) == was_killed
    assert json.loads(printed(url, "--json"))["games"] == 1
    assert files_in(folder) == before


def test_a_missing_database_is_not_made(complaint, tmp_path):
    assert "There is no database at" in complaint(f"sqlite:///{tmp_path}/new/monte.db")
    assert files_in(tmp_path) == {}


def test_an_empty_database_gets_no_tables(complaint, postgresql_url):
    for _ in range(2):
        assert "has none of Monte's tables" in complaint(postgresql_url)


def test_another_release_s_database_is_left_untouched(complaint, sqlite_url, tmp_path):
    migrate(open_engine(sqlite_url), "0003")
    before = files_in(tmp_path)
    assert "from an older release" in complaint(sqlite_url)
    assert files_in(tmp_path) == before
    with closing(sqlite3.connect(tmp_path / "monte.db", isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "from a newer release" in complaint(sqlite_url)
