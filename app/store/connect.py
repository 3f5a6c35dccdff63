"""Opening the database that a URL names: SQLite or PostgreSQL."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.pool import ConnectionPoolEntry

from app.store.errors import StoreError, Unavailable
from app.store.locks import LOCK

WAIT_SECONDS = 5  # for a lock or a connection
LOG_BYTES = 4_000_000  # of SQLite's write-ahead log, before a checkpoint is due
OWNER_ONLY = 0o600  # the mode of a file that holds players' keys

_STANDBY = "25006"  # PostgreSQL refuses to write, as after a failover
_DEADLOCK = "40P01"
_EXAMPLES = "such as sqlite:////path/to/monte.db or postgresql://user:password@host/monte"
_SQLITE_OPTIONS = {"isolation_level": None, "timeout": WAIT_SECONDS}
_POSTGRESQL_OPTIONS = {
    "autocommit": True,
    "client_encoding": "utf8",
    "connect_timeout": WAIT_SECONDS,
    "tcp_user_timeout": 2000 * WAIT_SECONDS,
    "keepalives_idle": 30,
}


def parse_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StoreError(f"The database must be given as a URL, {_EXAMPLES}.") from None
    kind = url.drivername.partition("+")[0].lower()
    if kind in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if kind != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise StoreError(f"The database must be a SQLite file or PostgreSQL, {_EXAMPLES}.")
    return url.set(drivername="sqlite", database=str(full_path(url.database or "")))


def full_path(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise StoreError(f"Can't find {text}: there is no such user.") from None


def sqlite_file(address: str) -> Path | None:
    url = parse_url(address)
    return Path(url.database or "") if url.drivername == "sqlite" else None


def existing_sqlite_file(address: str) -> Path:
    path = sqlite_file(address)
    if path is None:
        raise StoreError("MONTE_DATABASE_URL must name a SQLite file. For PostgreSQL, use pg_dump.")
    if not os.path.isfile(path):
        raise StoreError(f"There is no database at {path}. Is MONTE_DATABASE_URL set?")
    return path


def open_engine(address: str, *, make: bool = True) -> Engine:
    """Make an engine whose connections begin no transaction: see `begin_statement`.

    With `make`, a missing SQLite file is made now. Connecting never makes one.
    """
    url, file = parse_url(address), sqlite_file(address)
    if file and sqlite3.sqlite_version_info < (3, 35):  # for RETURNING and DROP COLUMN
        raise StoreError(
            f"Monte needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer Python or system, or PostgreSQL."
        )
    options = _SQLITE_OPTIONS if file else _POSTGRESQL_OPTIONS
    try:
        engine = create_engine(url, connect_args=options, poolclass=NullPool, hide_parameters=True)
    except ImportError:
        raise StoreError('PostgreSQL needs its driver: pip install ".[postgresql]"') from None
    except (ArgumentError, TypeError, ValueError) as error:
        raise StoreError(f"An option after the ? in the database's URL is wrong: {error}") from None
    if file:
        if make:
            _make_if_missing(file)
        event.listen(engine, "do_connect", lambda *_: _check_readable(file))
        event.listen(engine, "connect", _configure_sqlite)
    else:
        from app.store import postgresql  # only now, as its driver is optional

        event.listen(engine, "do_connect", postgresql.connect)
    return engine


def place_of(engine: Engine) -> str:
    """Name a database: a file's full path, or a URL with no password."""
    if engine.name == "sqlite":
        return str(engine.url.database)
    return str(engine.url.set(drivername="postgresql", query={}))


def begin_statement(engine: Engine, *, write: bool) -> str:
    if engine.name == "sqlite":
        # A deferred BEGIN that reads and then writes fails at once when another writer got in.
        return "BEGIN IMMEDIATE" if write else "BEGIN"
    return "BEGIN" if write else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"


def unavailable(engine: Engine, error: BaseException | str | None) -> Unavailable:
    reason = (str(error).strip().splitlines() or ["no reason given"])[0]
    return Unavailable(f"Can't use the database {engine.url.set(query={})}: {reason}")


def is_deadlock(error: Exception) -> bool:
    return getattr(getattr(error, "orig", error), "sqlstate", None) == _DEADLOCK


def outage(engine: Engine, error: Exception, *, writing: bool) -> Unavailable | None:
    """Return an `Unavailable` if the error is trouble that may pass, or None if it is our bug."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.OperationalError):
        # SQLite counts bad SQL as operational too, under its one catch-all code.
        passing = getattr(cause, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR
    else:
        troubles = (TimeoutError, engine.dialect.loaded_dbapi.OperationalError)
        is_standby = writing and getattr(cause, "sqlstate", None) == _STANDBY
        passing = isinstance(cause, troubles) or is_standby
    dropped = isinstance(error, DBAPIError) and error.connection_invalidated
    return unavailable(engine, cause) if passing or dropped else None


@contextmanager
def whole_database(engine: Engine, *, write: bool) -> Iterator[Connection]:
    """A transaction for work on all tables. One that writes waits for any other such."""
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql(begin_statement(engine, write=write))
            if write and engine.name == "postgresql":
                # The server has just answered, and a migration may rightly take minutes.
                cast(Any, connection.connection.driver_connection).lift_time_limits()
                connection.execute(LOCK, {"name": "whole database"})
            yield connection
    except (DBAPIError, engine.dialect.loaded_dbapi.OperationalError) as error:
        raise unavailable(engine, getattr(error, "orig", error)) from None


def use_wal(engine: Engine) -> None:
    """Put SQLite in WAL mode. The switch ignores the busy timeout, so it is retried here."""
    give_up = time.monotonic() + WAIT_SECONDS
    while engine.name == "sqlite":
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except DBAPIError as error:
            if "locked" not in str(error.orig) or time.monotonic() > give_up:
                raise unavailable(engine, error.orig) from None
            time.sleep(0.02)


def _make_if_missing(file: Path) -> None:
    """Makes an empty database that only its owner can read. Its -wal and -shm take that mode."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"Can't make the folder for {file}: {error.strerror}.") from None
    try:
        # One that exists is not opened: closing it would drop this process's locks on it.
        with suppress(FileExistsError):
            Path(os.path.realpath(file)).touch(OWNER_ONLY, exist_ok=False)
    except OSError as error:
        raise StoreError(f"Can't make {file}: {error.strerror}.") from None


def _check_readable(file: Path) -> None:
    """Refuse a missing or unreadable file. SQLite would make an empty one in its place."""
    if not os.path.exists(file):
        raise Unavailable(f"Can't find the database {file}.")
    if not os.access(file, os.R_OK):
        raise Unavailable(f"This user can't read the database {file}. Check its owner.")


def _configure_sqlite(connection: sqlite3.Connection, record: ConnectionPoolEntry) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # on macOS, a plain sync stops at the drive's cache
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA wal_autocheckpoint=0")  # see checkpoints.py
    # A log that starts afresh is cut back, so that its size says when a checkpoint is due.
    connection.execute(f"PRAGMA journal_size_limit={LOG_BYTES}")
    _, _, file = connection.execute("PRAGMA database_list").fetchall()[0]  # with links followed
    record.info["log"] = f"{file}-wal"
