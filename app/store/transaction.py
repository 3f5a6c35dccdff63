"""The handle that queries run on."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Insert, Select, Update
from sqlalchemy.sql.compiler import SQLCompiler

from app.store.cache import Cache

Row = Sequence[Any]

ROWS_A_STEP = 200  # of long work: a few milliseconds' worth
_BRIEF_STEPS = 10


class TooLong(Exception):
    """A transaction that was to be brief has turned out not to be."""


class Direct:
    """A statement that moves run, sent straight to the driver's cursor.

    Through `Connection.execute` a move's transaction took 210 µs, against 60 µs this way: the
    difference is most of an empty route. Nothing is converted or expanded on the way, so it takes
    only numbers and text, no `in_()`, and always the same names of values.
    """

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
        self.statement = statement


class Compiled(NamedTuple):
    sql: str
    constants: dict[str, Any]
    order: list[str] | None  # of the values, if the driver takes them by position


class Tx:
    """One open transaction. It runs any SQLAlchemy statement."""

    def __init__(
        self,
        connection: Connection,
        compiled: dict[Direct, Compiled],
        cache: Cache,
        to_cache: dict[str, Any],
        *,
        writes: bool,
    ) -> None:
        self._connection = connection
        self._compiled = compiled
        self.cache = cache
        self.to_cache = to_cache  # what is true only if this transaction commits
        self.writes = writes
        self.must_be_brief = False
        # SQLite has one writer at a time. PostgreSQL's must lock, and notify each other.
        self.has_many_writers = connection.dialect.name == "postgresql"

    def run(self, statement: Executable | Direct, /, **values: Any) -> int:
        """Returns the number of rows changed."""
        changed: int = self._execute(statement, values).rowcount
        return changed

    def all(self, statement: Executable | Direct, /, **values: Any) -> Sequence[Row]:
        rows: Sequence[Row] = self._execute(statement, values).fetchall()
        return rows

    def run_many(self, statement: Executable, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._connection.execute(statement, rows)

    def each(self, statement: Executable, /, **values: Any) -> Iterator[Row]:
        """For more rows than should be in memory at once."""
        options = {"yield_per": ROWS_A_STEP}
        with self._connection.execute(statement, values, execution_options=options) as found:
            for count, rows in enumerate(found.partitions(ROWS_A_STEP)):
                if self.must_be_brief and count == _BRIEF_STEPS:
                    raise TooLong
                if count:
                    time.sleep(0.001)  # Python runs one thread at a time, and moves need a turn
                yield from rows

    def first(self, statement: Executable | Direct, /, **values: Any) -> Row | None:
        rows = self.all(statement, **values)
        return rows[0] if rows else None

    def value(self, statement: Executable | Direct, /, **values: Any) -> Any:
        """The first column of the first row, if there is one."""
        row = self.first(statement, **values)
        return row[0] if row else None

    def _execute(self, statement: Executable | Direct, values: dict[str, Any]) -> Any:
        if not isinstance(statement, Direct):
            return self._connection.execute(statement, values)
        sql, constants, order = self._compiled.get(statement) or self._compile(statement, values)
        values |= constants
        cursor = self._connection.connection.cursor()
        cursor.execute(sql, values if order is None else [values[name] for name in order])
        return cursor

    def _compile(self, direct: Direct, values: dict[str, Any]) -> Compiled:
        made = direct.statement.compile(self._connection, column_keys=list(values))
        assert isinstance(made, SQLCompiler)
        constants = {name: b.value for b, name in made.bind_names.items() if not b.required}
        self._compiled[direct] = Compiled(made.string, constants, made.positiontup)
        return self._compiled[direct]
