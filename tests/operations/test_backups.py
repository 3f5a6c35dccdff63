"""What `monte backup` may replace, and who may read what it writes."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from app.cli import main
from app.store.database import Database
from tests.servers import Server

RELEASES = sorted((Path(__file__).parents[1] / "store/releases").glob("*.sql"))
NOBODY = 65534
needs_root = pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="root")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Unix")


@pytest.fixture(autouse=True)
def live(migrated_sqlite, sqlite_url, tmp_path, monkeypatch):
    """The database to back up, under the usual umask."""
    monkeypatch.setenv("MONTE_DATABASE_URL", sqlite_url)
    umask = os.umask(0o022)
    yield Path(shutil.copy(migrated_sqlite, tmp_path))
    os.umask(umask)


@pytest.fixture
def target(tmp_path):
    return tmp_path / "copy #1?.db"


@pytest.fixture
def refusal(capsys, tmp_path):
    """Asks for a backup that must fail and change nothing. Returns the complaint."""

    def files():
        found = {path: path.lstat() for path in tmp_path.rglob("*")}
        return {path: (s.st_ino, s.st_size, s.st_mode) for path, s in found.items()}

    def run(target):
        before = files()
        with pytest.raises(SystemExit, match="2"):
            back_up(target)
        assert files() == before
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def back_up(target):
    main(["backup", str(target)])


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def mode(file):
    return stat.S_IMODE(file.stat().st_mode)


def assert_replaced(live, name, file):
    run_sql(live, "INSERT INTO health (filler) VALUES ('the latest')")
    back_up(name)
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT filler FROM health").fetchall() == [("the latest",)]


def test_a_new_backup_is_its_owner_s_alone(target):
    back_up(target)
    assert mode(target) == 0o600


def test_a_new_database_is_its_owner_s_alone(tmp_path):
    with Server(f"sqlite:///{tmp_path}/new.db"):
        assert [mode(file) for file in tmp_path.glob("new.db*")] == [0o600] * 3


@pytest.mark.parametrize(("before", "after"), [(0o600, 0o600), (0o640, 0o640), (0o644, 0o600)])
def test_a_replaced_backup_keeps_any_mode_that_is_not_public(live, target, before, after):
    back_up(target)
    target.chmod(before)
    os.utime(target, (0, 0))
    assert_replaced(live, target, target)
    assert mode(target) == after
    assert target.stat().st_mtime > 0


@needs_root
def test_a_replaced_backup_keeps_its_owner(live, target):
    back_up(target)
    os.chown(target, NOBODY, NOBODY)
    assert_replaced(live, target, target)
    assert (target.stat().st_uid, target.stat().st_gid) == (NOBODY, NOBODY)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_an_earlier_release_s_backup_is_replaced(live, target, release):
    run_sql(target, release.read_text(encoding="utf-8"))
    assert_replaced(live, target, target)


def test_an_empty_file_is_replaced(live, target):
    target.touch()
    assert_replaced(live, target, target)


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_and_leads_to_the_new_backup(live, target, tmp_path, exists):
    if exists:
        back_up(target)
    (link := tmp_path / "latest").symlink_to(target.name)
    assert_replaced(live, link, target)
    assert link.is_symlink()


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_another_program_s_database_is_kept(refusal, target, journal):
    tables = ("alembic_version (version_num)", "players (id)", "tokens (hash)", "games (id)")
    run_sql(
        target, f"PRAGMA journal_mode={journal};" + "".join(f"CREATE TABLE {t};" for t in tables)
    )
    assert "another program's database" in refusal(target)


def test_another_server_s_database_is_kept_running_or_stopped(refusal, tmp_path):
    back_up(other := tmp_path / "restored.db")
    with closing(Database(f"sqlite:///{other}")):
        assert "in use" in refusal(other)
    assert "a Monte server has used" in refusal(other)


@pytest.mark.parametrize("part", ["", "-wal", "-shm", "-journal"])
def test_no_part_of_a_stopped_database_is_written(refusal, live, target, part):
    target.symlink_to(f"{live}{part}")
    for name in (f"{live}{part}", target):
        assert ("a part of the database" if part else "in use") in refusal(name)


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("part", ["", "-wal", "-shm"])
def test_no_part_of_a_running_database_is_replaced(refusal, live, sqlite_url, target, link, part):
    with closing(Database(sqlite_url)):
        link(f"{live}{part}", target)
        assert "database" in refusal(target)


def test_a_pipe_is_refused_without_a_wait(target):
    os.mkfifo(target)
    command = [sys.executable, "-m", "app", "backup", target]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, "a pipe" in done.stderr, target.is_fifo()) == (2, True, True)


@needs_root
def test_a_device_is_kept(refusal, target):
    os.mknod(target, stat.S_IFCHR | 0o600, os.makedev(0, 0))  # the number of no real device
    assert "a device" in refusal(target)


def test_other_bad_names_get_one_line(refusal, tmp_path):
    (tmp_path / "notes.txt").write_text("keep me")
    (tmp_path / "loop").symlink_to("loop")
    assert "no earlier backup" in refusal(tmp_path / "notes.txt")
    assert "is a folder" in refusal(tmp_path)
    assert "symbolic links" in refusal(tmp_path / "loop")
    assert "No such file" in refusal(tmp_path / "nowhere" / "copy.db")
    assert "there is no such user" in refusal("~nouser/x.db")
    assert "too long" in refusal(tmp_path / ("x" * 300))


def test_a_wrong_source_spoils_no_backup(refusal, live, target):
    back_up(target)
    live.unlink()
    assert "no database at" in refusal(target)
    run_sql(live, "CREATE TABLE recipes (name)")
    assert "is not Monte's database" in refusal(target)
