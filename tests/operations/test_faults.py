import asyncio
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import AsyncExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import psutil
import psycopg
import pytest
from sqlalchemy import make_url

from app.main import create_app
from app.settings import Settings
from tests.conftest import POSTGRESQL
from tests.markup import board, having, table
from tests.operations.traffic import (
    assert_unavailable,
    assert_whole,
    move,
    playing,
    tables_from,
    wait_until,
    waits_out_a_timeout,
)
from tests.servers import Server


def test_kill_9_under_load_loses_no_acknowledged_move(database_url):
    with Server(database_url, workers=2) as server:
        with playing(server) as players:
            server.kill()
        server.start()
        for player in players:
            assert_whole(server, player, player.acknowledged)


def test_a_backup_taken_under_load_restores_whole(sqlite_url, tmp_path):
    with Server(sqlite_url) as server, playing(server) as players:
        before = [dict(player.acknowledged) for player in players]
        command = [sys.executable, "-m", "app", "backup", tmp_path / "copy.db"]
        subprocess.run(command, env=server.env, check=True, capture_output=True)
    with Server(f"sqlite:///{tmp_path}/copy.db") as restored:
        for player, acknowledged in zip(players, before, strict=True):
            assert_whole(restored, player, acknowledged)


@waits_out_a_timeout
def test_a_locked_database_gives_503_until_it_is_free(sqlite_url):
    with Server(sqlite_url) as server, server.client() as client:
        with closing(sqlite3.connect(make_url(sqlite_url).database)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert_unavailable(move(client, "7H-7C", 0))
            assert client.get("/monte-carlo/1").status_code == 200
            assert_unavailable(client.get("/healthz"))
        assert client.get("/healthz").text == "ok"
        assert board(move(client, "7H-7C", 0))["data-version"] == "1"


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Linux")
def test_a_full_disk_gives_503_until_there_is_room(sqlite_url):
    with Server(sqlite_url) as server, server.client() as client:
        move(client, "7H-7C", 0)
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
        assert_unavailable(client.get("/healthz"))
        assert_unavailable(move(client, "5H-5S", 1))
        # Room for a page or two of the log, which is too little for a new player's move.
        log = os.path.getsize(f"{make_url(sqlite_url).database}-wal")
        process.rlimit(psutil.RLIMIT_FSIZE, (log + 10_000, limits[1]))
        assert_unavailable(move(server.client(), "7H-7C", 0))
        assert_unavailable(client.get("/healthz"))
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        assert client.get("/healthz").text == "ok"
        assert board(move(client, "5H-5S", 1))["data-version"] == "2"


@waits_out_a_timeout
def test_the_health_check_fails_while_postgresql_s_games_are_locked(postgresql_url):
    with Server(postgresql_url) as server, server.client() as client:
        with psycopg.connect(postgresql_url) as other:
            other.execute("LOCK TABLE games IN EXCLUSIVE MODE")
            assert_unavailable(client.get("/healthz"))
        assert client.get("/healthz").text == "ok"


def test_an_unreachable_database_gives_503_until_it_is_back(postgresql, postgresql_url):
    name = make_url(postgresql_url).database
    with Server(postgresql_url) as server, server.client() as client:
        move(client, "7H-7C", 0)
        postgresql.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        postgresql.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        assert_unavailable(move(client, "5H-5S", 1))
        assert_unavailable(client.get("/healthz"))
        postgresql.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert board(move(client, "5H-5S", 1))["data-version"] == "2"
        assert [client.get("/stats").status_code for _ in range(8)] == [200] * 8


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


@contextmanager
def taken_away(url):
    """The database is out of reach of any new connection."""
    url = make_url(url)
    if url.drivername == "sqlite":
        os.rename(url.database, f"{url.database}.away")
        yield
        os.rename(f"{url.database}.away", url.database)
        return
    with psycopg.connect(POSTGRESQL, autocommit=True) as postgresql:
        postgresql.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
        try:
            yield
        finally:
            postgresql.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true")


def test_workers_that_restart_in_an_outage_give_503_until_it_ends(database_url):
    with Server(database_url, workers=2) as server:
        move(before := server.client(), "7H-7C", 0)
        client = server.client()
        client.cookies = before.cookies
        with taken_away(database_url):
            workers = workers_of(server)
            for worker in workers:
                worker.kill()
            wait_until(lambda: all(map(is_gone, workers)))
            assert_unavailable(client.get("/healthz"))
            assert_unavailable(move(client, "5H-5S", 1))
        assert board(move(client, "5H-5S", 1))["data-version"] == "2"


def test_a_server_whose_worker_cannot_start_exits_with_a_failure(sqlite_url, tmp_path):
    server = Server(sqlite_url, workers=2)
    with (tmp_path / "log").open("w") as server.log, server:
        worker, _ = workers_of(server)
        with closing(sqlite3.connect(tmp_path / "monte.db", isolation_level=None)) as other:
            other.execute("UPDATE alembic_version SET version_num = '9999'")
        worker.kill()
        assert server.process.wait(60) == 3
    assert "from a newer release" in (tmp_path / "log").read_text()


@pytest.mark.anyio
async def test_an_app_that_starts_in_an_outage_migrates_when_it_ends(postgresql_url):
    app = create_app(Settings(database_url=postgresql_url))
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://monte.test")
    async with AsyncExitStack() as stack, client:
        with taken_away(postgresql_url):
            await stack.enter_async_context(app.router.lifespan_context(app))
            assert_unavailable(await client.get("/healthz"))
        await asyncio.to_thread(wait_until, lambda: has_tables(postgresql_url))  # unasked
        assert (await client.get("/healthz")).text == "ok"


def has_tables(url):
    with psycopg.connect(url) as connection:
        return connection.execute("SELECT to_regclass('players')").fetchone()[0]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_ends_streams_and_search_processes(sqlite_url, tmp_path, workers):
    server = Server(sqlite_url, workers)
    with (tmp_path / "log").open("w") as server.log, server, server.client() as client:
        client.post("/monte-carlo/1/hint").raise_for_status()
        path = client.post("/spanish-monte/tables", data={"bots": 3}).url.path
        children = psutil.Process(server.process.pid).children(recursive=True)
        with client.stream("GET", f"{path}/events") as stream:
            events = tables_from(stream)
            next(events)
            server.process.terminate()
            assert list(events) == []  # a stream that is cut off, not ended, would raise
        server.process.wait(20)
        wait_until(lambda: all(map(is_gone, children)), 20)
    assert children
    assert (tmp_path / "log").read_text().splitlines() == [
        f"Monte is at {server.url}",
        f"Made a new, empty database: {tmp_path / 'monte.db'}",
    ]


@pytest.mark.parametrize("workers", [1, 2])
def test_no_process_outlives_a_killed_server(sqlite_url, workers):
    with Server(sqlite_url, workers) as server:
        server.client().post("/monte-carlo/1/hint").raise_for_status()
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        wait_until(lambda: all(map(is_gone, children)), 30)
    socket.create_server(("127.0.0.1", server.port)).close()
    assert children


def test_two_servers_share_a_game_and_a_table(database_url):
    with Server(database_url) as one, Server(database_url) as two:
        here, there = one.client(), two.client()
        move(here, "7H-7C", 0)
        there.cookies = here.cookies
        assert board(move(there, "5H-5S", 1))["data-version"] == "2"
        assert board(move(here, "stock", 2))["data-version"] == "3"
        path = here.post("/spanish-monte/tables", data={"bots": 3}).url.path
        # Sooner than the backstop, so on PostgreSQL only a notification can pass.
        with there.stream("GET", f"{path}/events", timeout=10) as stream:
            events = tables_from(stream)
            assert next(events)["data-phase"] == "cut"
            for action, phase in (("cut", "bets"), ("ready", "gate"), ("next", "cut")):
                here.post(f"{path}/actions", data={"action": action})
                assert next(events)["data-phase"] == phase


@waits_out_a_timeout
def test_a_watched_table_keeps_time_by_itself(database_url):
    with Server(database_url) as server:
        ana, bo = server.client(), server.client()
        path = ana.post("/spanish-monte/tables", data={"name": "Ana", "pace": "quick"}).url.path
        bo.post(f"{path}/actions", data={"action": "sit", "name": "Bo"})
        ana.post(f"{path}/actions", data={"action": "start"})
        with bo.stream("GET", f"{path}/events") as stream:
            events = tables_from(stream)
            assert [next(events)["data-phase"] for _ in range(2)] == ["cut", "odds"]


def test_a_server_that_was_down_past_a_deadline_restarts_the_clock(sqlite_url):
    with Server(sqlite_url) as server:
        ana, bo = server.client(), server.client()
        path = ana.post("/spanish-monte/tables", data={"name": "Ana"}).url.path
        bo.post(f"{path}/actions", data={"action": "sit", "name": "Bo"})
        ana.post(f"{path}/actions", data={"action": "start"})
    with Server(sqlite_url, now=datetime.now(UTC) + timedelta(minutes=5)) as server:
        page = server.client().get(path)
    assert table(page)["data-phase"] == "cut"
    assert having(page, "data-seconds")[0]["data-seconds"] == "15"
