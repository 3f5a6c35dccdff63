"""What Monte meets on a host: limits, file owners, and the ways that PostgreSQL is run."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack

import psutil
import pytest

from app.store.database import Database
from tests.conftest import new_database
from tests.markup import HX, words
from tests.operations.traffic import blocks_in_manual, wait_until
from tests.servers import Server

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
NOBODY = 65534
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux")

# It imports all that it needs first, since that user may not be able to read Python's files.
WRITE_AS_NOBODY = f"""
import asyncio, os, sys
from app.store import database, surroundings
database.Database(sys.argv[1])
database.migrate = lambda engine: None
os.setgid({NOBODY})
os.setuid({NOBODY})
opened = database.Database(sys.argv[2])
print(*surroundings.warnings_about(opened.engine), flush=True)
asyncio.run(opened.check())
"""


def with_open_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))\n"


def move(client, text="7H-7C"):
    return client.post("/monte-carlo/1/moves", data={"move": text}, headers=HX)


@needs_linux
@pytest.mark.parametrize("workers", [1, 2])
def test_the_limit_on_open_files_is_raised(sqlite_url, workers):
    with Server(sqlite_url, workers, before=with_open_files(1024, 9000)) as server:
        parent = psutil.Process(server.process.pid)
        listening = [
            process
            for process in (parent, *parent.children())
            if any(one.status == "LISTEN" for one in process.net_connections())
        ]
        assert {process.rlimit(psutil.RLIMIT_NOFILE) for process in listening} == {(9000, 9000)}


@needs_linux
def test_with_no_open_file_left_play_goes_on_and_the_cause_is_named(sqlite_url, tmp_path):
    server = Server(sqlite_url, before=with_open_files(128, 128))
    with (tmp_path / "log").open("w") as server.log, server, server.client() as client:
        move(client)
        with ExitStack() as crowd:
            for _ in range(140):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            wait_until(
                lambda: move(client, "undo") and psutil.Process(server.process.pid).num_fds() == 128
            )
            assert move(client).status_code == 200
            assert client.get("/stats").status_code == 200
            refused = client.get("/monte-carlo/1/picture.png")  # its font is a file
        assert (refused.status_code, "more visitors" in words(refused)) == (503, True)
    log = (tmp_path / "log").read_text()
    assert "The limit on open files is 128" in log
    assert "the limit on open files has been reached" in log
    assert "Traceback" not in log


@pytest.mark.skipif(not IS_ROOT, reason="root")
def test_the_restore_steps_leave_a_file_that_the_service_can_write(sqlite_url, tmp_path):
    (steps,) = (block for block in blocks_in_manual("sh") if "backup.db" in block)
    backup = tmp_path / "backup.db"
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/monte.db"
        Database(url).close()
        command = [sys.executable, "-m", "app", "backup", backup]
        subprocess.run(command, env=os.environ | {"MONTE_DATABASE_URL": url}, check=True)
        os.chown(folder, NOBODY, NOBODY)

        def as_the_service():
            command = [sys.executable, "-c", WRITE_AS_NOBODY, sqlite_url, url]
            return subprocess.run(command, capture_output=True, text=True)

        assert "can't read the database" in as_the_service().stderr
        os.chmod(f"{folder}/monte.db", 0o644)
        with_roots_file = as_the_service()
        assert "can't write to" in with_roots_file.stdout
        assert "Unavailable" in with_roots_file.stderr and "readonly" in with_roots_file.stderr
        steps = steps.replace("/var/lib/monte", folder).replace("/path/to/backup.db", str(backup))
        subprocess.run(steps, shell=True, check=True)
        restored = as_the_service()
        assert (restored.returncode, restored.stdout.strip()) == (0, "")


def test_a_database_in_sql_ascii_keeps_any_name(postgresql):
    with (
        new_database(postgresql, "ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0") as url,
        Server(url) as server,
    ):
        page = server.client().post("/spanish-monte/tables", data={"name": "Begoña 李"})
        assert "Begoña 李" in words(server.client().get(page.url))
