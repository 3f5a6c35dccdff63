"""The handle that queries run on."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.sql.compiler import SQLCompiler

Row = Sequence[Any]


class _Compiled(NamedTuple):
    sql: str
    constants: dict[str, Any]
    order: list[str] | None  # of the values, if the driver takes them by position


@lru_cache(maxsize=1024)
def _compile(statement: ClauseElement, dialect: Dialect, names: tuple[str, ...]) -> _Compiled:
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    assert isinstance(compiled, SQLCompiler)
    constants = {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }
    return _Compiled(compiled.string, constants, compiled.positiontup)


class Tx:
    """One open transaction.

    SQLAlchemy builds and compiles each statement once, and the driver's cursor runs it: going
    through `Connection.execute` cost more than the rest of a move's transaction together. So
    columns must have types that need no conversion, which numbers and text don't.
    """

    def __init__(self, cursor: DBAPICursor, dialect: Dialect, *, writes: bool) -> None:
        self._cursor = cursor
        self._dialect = dialect
        self.writes = writes
        # SQLite has one writer at a time. PostgreSQL has many, which must lock and notify.
        self.is_shared = dialect.name == "postgresql"

    def run(self, statement: ClauseElement, /, **values: Any) -> int:
        """Returns the number of rows changed."""
        sql, constants, order = _compile(statement, self._dialect, tuple(values))
        values |= constants
        self._cursor.execute(sql, values if order is None else [values[name] for name in order])
        return self._cursor.rowcount

    def all(self, statement: ClauseElement, /, **values: Any) -> Sequence[Row]:
        self.run(statement, **values)
        return self._cursor.fetchall()

    def first(self, statement: ClauseElement, /, **values: Any) -> Row | None:
        rows = self.all(statement, **values)
        return rows[0] if rows else None

    def value(self, statement: ClauseElement, /, **values: Any) -> Any:
        """The first column of the first row, if there is one."""
        row = self.first(statement, **values)
        return row[0] if row else None
