"""Whole copies of a SQLite installation: a backup file, or a PostgreSQL database."""

import hashlib
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, func, select

from app.store.connect import WAIT_SECONDS, open_engine, sqlite_file, whole_database
from app.store.errors import StoreError
from app.store.migrate import migrate
from app.store.schema import health, metadata

_ROWS_AT_A_TIME = 2000
_TABLES = [table for table in metadata.sorted_tables if table is not health]


def _sqlite_file(url: str) -> Path:
    path = sqlite_file(url)
    if path is None:
        raise StoreError("MONTE_DATABASE_URL must name a SQLite file. For PostgreSQL, use pg_dump.")
    if not os.path.isfile(path):
        raise StoreError(f"There is no database at {path}. Is MONTE_DATABASE_URL set?")
    return path


def _check_replaceable(source: Path, target: Path) -> None:
    if not target.exists():
        return
    if target.samefile(source) or Path(f"{target}-wal").exists():
        raise StoreError(f"{target} is a database in use. Give the backup another name.")
    with target.open("rb") as old:
        if old.read(16) not in (b"", b"SQLite format 3\0"):
            raise StoreError(f"{target} exists and is no earlier backup. Give another name.")


def backup(url: str, target: Path) -> None:
    """One snapshot, taken while play goes on. An earlier backup is replaced only by a whole one."""
    source = _sqlite_file(url)
    try:
        _check_replaceable(source, target)
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "backup")
            with (
                closing(sqlite3.connect(source, timeout=WAIT_SECONDS)) as live,
                closing(sqlite3.connect(draft)) as copy,
            ):
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it
                (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
            if verdict != "ok":
                raise StoreError(f"{source} is damaged: {verdict}")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StoreError(f"Can't back up to {target}: {reason}.") from None


def _digest(connection: Connection, table: Table) -> tuple[int, int]:
    """A count and a sum of hashes, because the two databases sort rows differently."""
    count = total = 0
    for row in connection.execute(select(table)):
        count += 1
        total += int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest())
    return count, total


def copy_to_postgresql(source_url: str, target_url: str) -> dict[str, int]:
    """All or nothing. Returns each table's number of rows, once they have been compared."""
    _sqlite_file(source_url)
    if sqlite_file(target_url):
        raise StoreError(
            "The target must be a PostgreSQL URL. To copy to a file, use monte backup."
        )
    engines = open_engine(source_url), open_engine(target_url)
    try:
        for engine in engines:
            migrate(engine)
        with (
            whole_database(engines[0], write=False) as source,
            whole_database(engines[1], write=True) as target,
        ):
            if any(target.execute(select(t).limit(1)).first() for t in _TABLES):
                raise StoreError("The PostgreSQL database is not empty, so nothing was copied.")
            return {table.name: _copy(source, target, table) for table in _TABLES}
    finally:
        for engine in engines:
            engine.dispose()


def _copy(source: Connection, target: Connection, table: Table) -> int:
    for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_A_TIME):
        target.execute(table.insert(), [dict(row) for row in rows])
    if "id" in table.c:
        sequence = func.pg_get_serial_sequence(table.name, "id")
        target.execute(select(func.setval(sequence, func.max(table.c.id))))
    count, _ = digest = _digest(source, table)
    if _digest(target, table) != digest:
        raise StoreError(
            f"The copy of {table.name} differs from the original, so nothing was kept."
        )
    return count
