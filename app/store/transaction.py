"""The handle that queries run on."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Executable

from app.store.cache import Cache

Row = Sequence[Any]

ROWS_A_STEP = 200  # Long work goes in steps of this many rows, which take a few milliseconds.


class Tx:
    """One open transaction. It runs any SQLAlchemy statement."""

    def __init__(
        self, connection: Connection, cache: Cache, to_cache: dict[str, Any], *, writes: bool
    ) -> None:
        self._connection = connection
        self.cache = cache
        self.to_cache = to_cache  # added to the cache only if this transaction commits
        self.writes = writes
        # SQLite has one writer at a time. PostgreSQL's must lock, and notify each other.
        self.has_many_writers = connection.dialect.name == "postgresql"

    def run(self, statement: Executable, /, **values: Any) -> int:
        """Run a statement, and return the number of rows that it changed."""
        return self._connection.execute(statement, values).rowcount

    def run_many(self, statement: Executable, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._connection.execute(statement, rows)

    def all(self, statement: Executable, /, **values: Any) -> Sequence[Row]:
        return self._connection.execute(statement, values).all()

    def first(self, statement: Executable, /, **values: Any) -> Row | None:
        return self._connection.execute(statement, values).first()

    def value(self, statement: Executable, /, **values: Any) -> Any:
        """Return the first column of the first row, or None if there is no row."""
        return self._connection.scalar(statement, values)

    def each(self, statement: Executable, /, **values: Any) -> Iterator[Row]:
        """Yield the rows a step at a time, so that they are never all in memory."""
        options = {"yield_per": ROWS_A_STEP}
        with self._connection.execute(statement, values, execution_options=options) as found:
            for step, rows in enumerate(found.partitions(ROWS_A_STEP)):
                if step:
                    time.sleep(0.001)  # Python runs one thread at a time, and moves need a turn
                yield from rows
