"""No wait for PostgreSQL goes on for ever: behind a pooler, or on a line that has gone dead."""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import psycopg
import pytest
from sqlalchemy import make_url, text

from app.store.database import Database
from tests.markup import board
from tests.operations.relay import Relay
from tests.operations.traffic import (
    assert_unavailable,
    move,
    tables_from,
    wait_until,
    waits_out_a_timeout,
)
from tests.servers import Server, free_port

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
needs_pgbouncer = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer (apt install pgbouncer)")
pytestmark = waits_out_a_timeout


@contextmanager
def pgbouncer(database_url, setting=""):
    """Yields the URL that leads through it. Its defaults are session mode and a pool of 20."""
    url, port = make_url(database_url), free_port()
    password = f"password={url.password}" if url.password else ""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        Path(folder, "ini").write_text(
            f"[databases]\nmonte = host={url.host} port={url.port or 5432} dbname={url.database}"
            f" user={url.username} {password}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\n{setting}\n"
        )
        user = ["-u", "nobody"] if os.geteuid() == 0 else []
        bouncer = subprocess.Popen([PGBOUNCER, "-q", *user, f"{folder}/ini"])
        try:
            wait_until(psutil.Process(bouncer.pid).net_connections, 20)
            yield f"postgresql://me@127.0.0.1:{port}/monte"
        finally:
            bouncer.kill()
            bouncer.wait()


def crowd(server, visitors):
    """The replies to a move and a page for each, with many under way at once."""

    def visit(_):
        with server.client() as client:
            return [move(client, "7H-7C", 0), client.get("/stats")]

    with ThreadPoolExecutor(40) as threads:
        return [reply for replies in threads.map(visit, range(visitors)) for reply in replies]


def sessions(postgresql, url, like="%"):
    """The process ids of those on this database whose last statement is like that."""
    query = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND query LIKE %s"
    return {pid for (pid,) in postgresql.execute(query, [make_url(url).database, like])}


@needs_pgbouncer
@pytest.mark.parametrize(("workers", "setting"), [(3, ""), (1, "default_pool_size = 2")])
def test_a_crowd_is_served_behind_pgbouncer(postgresql_url, workers, setting):
    with pgbouncer(postgresql_url, setting) as pooled:
        with closing(Database(pooled)) as database, database.engine.connect() as connection:
            assert connection.scalar(text("SHOW lock_timeout")) == "5s"
        with Server(pooled, workers) as server, server.client() as client:
            assert {reply.status_code for reply in crowd(server, 120)} == {200}
            path = client.post("/spanish-monte/tables").url.path
            with client.stream("GET", f"{path}/events") as stream:
                assert next(tables_from(stream))["data-phase"] == "cut"


@needs_pgbouncer
def test_a_server_that_gets_nothing_from_the_pooler_says_so_and_exits(postgresql_url):
    with (
        pgbouncer(postgresql_url, "default_pool_size = 2") as pooled,
        Server(pooled) as server,
        server.client() as client,
    ):
        command = [sys.executable, "-m", "app", "serve", "--port=0"]
        second = subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=30)
        assert (second.returncode, "no answer in" in second.stderr) == (2, True)
        assert client.get("/healthz").text == "ok"


def test_spare_connections_are_closed_after_a_rush(postgresql, postgresql_url):
    with Server(postgresql_url) as server, ThreadPoolExecutor() as threads:
        with psycopg.connect(postgresql_url) as other:
            other.execute("LOCK TABLE players IN EXCLUSIVE MODE")
            moves = [threads.submit(move, server.client(), "7H-7C", 0) for _ in range(3)]
            wait_until(lambda: len(sessions(postgresql, postgresql_url)) > 4)
        assert [reply.result().status_code for reply in moves] == [200] * 3
        wait_until(lambda: len(sessions(postgresql, postgresql_url)) == 2, 30)


def test_a_dead_line_gives_503_until_new_connections_get_through(postgresql, postgresql_url):
    with Relay(postgresql_url) as relay, Server(relay.url) as server, server.client() as client:
        move(client, "7H-7C", 0)
        wait_until(lambda: len(sessions(postgresql, postgresql_url)) > 1)
        with ThreadPoolExecutor(20) as threads:
            # The line goes dead in the middle of a move, which has locked its player.
            with psycopg.connect(postgresql_url) as other:
                other.execute("LOCK TABLE games IN EXCLUSIVE MODE")
                replies = [threads.submit(move, client, "5H-5S", 1)]
                waiters = "SELECT FROM pg_locks WHERE relation = 'games'::regclass AND NOT granted"
                wait_until(lambda: other.execute(waiters).rowcount)
                relay.go_dead()
            replies += [threads.submit(move, client, "5H-5S", 1) for _ in range(9)]
            replies += [threads.submit(client.get, path) for path in ("/healthz", "/stats") * 5]
        for reply in replies:
            assert_unavailable(reply.result())
        before = sessions(postgresql, postgresql_url)
        relay.come_back()
        wait_until(lambda: client.get("/healthz").text == "ok")
        wait_until(lambda: move(client, "5H-5S", 1).status_code == 200)
        assert board(client.get("/monte-carlo/1"))["data-version"] == "2"
        # A new listener, which pings.
        wait_until(lambda: sessions(postgresql, postgresql_url, "SELECT 1") - before)


def test_a_server_stops_on_a_dead_line_and_answers_503_first(postgresql_url):
    with (
        Relay(postgresql_url) as relay,
        Server(relay.url) as server,
        ThreadPoolExecutor() as threads,
    ):
        assert [server.client().get("/healthz").text for _ in range(8)] == ["ok"] * 8
        relay.go_dead()
        reply = threads.submit(server.client().get, "/healthz")
        wait_until(lambda: b"BEGIN\0" in relay.swallowed or reply.done())
        server.process.terminate()
        assert_unavailable(reply.result())
        server.process.wait(30)
