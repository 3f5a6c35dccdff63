"""The handle that queries run on."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Executable

Row = Sequence[Any]


class Tx:
    """One open transaction. Statements are built once, and their values named here."""

    def __init__(self, connection: Connection, *, writes: bool) -> None:
        self.connection = connection
        self.writes = writes

    def all(self, statement: Executable, /, **values: Any) -> Sequence[Row]:
        return self.connection.execute(statement, values).all()

    def first(self, statement: Executable, /, **values: Any) -> Row | None:
        rows = self.all(statement, **values)
        return rows[0] if rows else None

    def value(self, statement: Executable, /, **values: Any) -> Any:
        """The first column of the first row, if there is one."""
        row = self.first(statement, **values)
        return row[0] if row else None

    def run(self, statement: Executable, /, **values: Any) -> int:
        """Returns the number of rows changed."""
        return self.connection.execute(statement, values).rowcount
