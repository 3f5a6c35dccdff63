"""A connection to PostgreSQL that gives up on a server that doesn't answer."""

from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from app.store.connect import WAIT_SECONDS

T = TypeVar("T")

# The last two end work that we have given up on, whose locks the server might keep for hours.
_TIME_LIMITS = {
    "lock_timeout": WAIT_SECONDS,
    "statement_timeout": 2 * WAIT_SECONDS,
    "idle_in_transaction_session_timeout": 2 * WAIT_SECONDS,
}


class TimedConnection(psycopg.Connection[Any]):
    """A connection that limits each wait. No other timeout covers a pooler or a frozen server."""

    # Longer than the wait for a lock, so that the server has time to name that cause.
    patience: float | None = WAIT_SECONDS + 1

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        """Runs one exchange with the server. psycopg sends every statement through here."""
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, self.patience)
        except psycopg.errors._WaitTimeout:
            self.close()
            raise psycopg.OperationalError(f"no answer in {self.patience} seconds") from None

    def lift_time_limits(self) -> None:
        """Turn off every time limit, for the rest of this connection's life."""
        self.execute("; ".join(f"SET {name} = 0" for name in _TIME_LIMITS))
        self.patience = None


def connect(_dialect: object, _record: object, args: Any, options: Any) -> TimedConnection:
    """Opens a connection, for SQLAlchemy's `do_connect` event."""
    connection = TimedConnection.connect(*args, **options)
    # Not as start-up options, which PgBouncer refuses.
    connection.execute("; ".join(f"SET {name} = '{s}s'" for name, s in _TIME_LIMITS.items()))
    return connection
