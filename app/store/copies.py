"""Copying a SQLite installation into PostgreSQL."""

import hashlib

from sqlalchemy import Connection, Table, func, select

from app.store.connect import existing_sqlite_file, open_engine, sqlite_file, whole_database
from app.store.errors import StoreError
from app.store.migrate import migrate
from app.store.schema import health, metadata

_ROWS_AT_A_TIME = 2000
_TABLES = [table for table in metadata.sorted_tables if table is not health]


def _digest(connection: Connection, table: Table) -> tuple[int, int]:
    """Count a table's rows and sum their hashes. A sum doesn't depend on their order."""
    count = total = 0
    for row in connection.execute(select(table)):
        count += 1
        total += int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest())
    return count, total


def copy_to_postgresql(source_url: str, target_url: str) -> dict[str, int]:
    """Copy and compare every table, all or nothing. Return each one's number of rows."""
    existing_sqlite_file(source_url)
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
