import socket
import sqlite3
from contextlib import closing

import pytest

from app.cli import main
from app.store.database import Database


@pytest.fixture
def complaint(capsys, monkeypatch, sqlite_url):
    def run(*words, **settings):
        for name, value in {"database_url": sqlite_url, **settings}.items():
            monkeypatch.setenv(f"MONTE_{name.upper()}", value)
        with pytest.raises(SystemExit, match="2"):
            main(words or ["serve", "--port=0"])
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


@pytest.mark.parametrize(
    ("setting", "value", "reason"),
    [
        ("rate_limit", "lots", "MONTE_RATE_LIMIT: Input should be a valid number"),
        ("rate_limit", "-1", "MONTE_RATE_LIMIT"),
        ("contact", "javascript:alert(1)", "MONTE_CONTACT: give an email address"),
        ("trusted_proxies", "nginx", "MONTE_TRUSTED_PROXIES"),
        ("network_address", "192.168.1.20:8000", "MONTE_NETWORK_ADDRESS: give an address"),
        ("database_url", "monte.db", "must be given as a URL"),
        ("database_url", "mysql://localhost/monte", "a SQLite file or PostgreSQL"),
        ("database_url", "sqlite://", "a SQLite file or PostgreSQL"),
        ("database_url", "sqlite:///monte.db?timeout=abc", "option after the ?"),
        ("database_url", "sqlite:///monte.db?timeout=1&timeout=2", "option after the ?"),
        ("database_url", "sqlite:///monte.db?uri=perhaps", "option after the ?"),
        ("database_url", "postgresql://127.0.0.1/monte?port=abc", "option after the ?"),
        ("database_url", "sqlite:///~nouser/monte.db", "there is no such user"),
    ],
)
def test_a_bad_setting_gets_one_line(complaint, setting, value, reason):
    assert reason in complaint(**{setting: value})


def test_an_old_sqlite_is_refused_before_anything_is_made(complaint, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs SQLite 3.35" in complaint()
    assert list(tmp_path.iterdir()) == []


def test_the_database_is_named_in_full_and_said_to_be_new(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MONTE_DATABASE_URL", "sqlite:///var/x.db")
    monkeypatch.setattr("uvicorn.run", lambda *_, **__: None)
    for words in ("Made a new, empty database", "Database"):
        main(["serve", "--port=0"])
        assert capsys.readouterr().out.splitlines()[1] == f"{words}: {tmp_path / 'var' / 'x.db'}"


def test_a_busy_port_gets_one_line(complaint):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Can't listen on 127.0.0.1 port {port}" in complaint("--port", str(port))


def test_an_unreachable_database_is_named_without_its_password(complaint):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        line = complaint(database_url=f"postgres://me:secret@127.0.0.1:{unused.getsockname()[1]}/m")
    assert "Can't use the database" in line
    assert "secret" not in line


def test_a_file_that_is_no_database_is_left_alone(complaint, tmp_path):
    (tmp_path / "monte.db").write_text("shopping list " * 100)
    assert "file is not a database" in complaint()
    assert (tmp_path / "monte.db").read_text() == "shopping list " * 100


def test_a_newer_database_is_refused_and_left_untouched(complaint, sqlite_url, tmp_path):
    Database(sqlite_url).close()
    with closing(sqlite3.connect(tmp_path / "monte.db", isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
        connection.execute("PRAGMA journal_mode=DELETE")
    before = (tmp_path / "monte.db").read_bytes()
    assert "from a newer release" in complaint()
    assert (tmp_path / "monte.db").read_bytes() == before
