"""Hearing from PostgreSQL that a table has changed, whichever server changed it."""

import threading
from collections.abc import Callable
from itertools import count
from typing import Any

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

CHANNEL = "monte_tables"
_PING_SECONDS = 5


class Listener:
    """Calls back on its own thread with a table's code, or None if it may have missed one."""

    def __init__(self, engine: Engine, callback: Callable[[str | None], object]) -> None:
        self._engine = engine
        self._callback = callback
        self._stopped = threading.Event()
        threading.Thread(target=self._listen, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _listen(self) -> None:
        dialect = self._engine.dialect
        while not self._stopped.is_set():
            try:
                pooled = self._engine.raw_connection()
                connection: Any = pooled.driver_connection
                pooled.detach()
                with connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    self._tell(None)
                    self._pass_on(connection)
            except (dialect.loaded_dbapi.Error, DBAPIError):
                self._tell(None)
                self._stopped.wait(1)

    def _pass_on(self, connection: Any) -> None:
        for second in count(1):
            if self._stopped.is_set():
                return
            for notice in connection.notifies(timeout=1):
                self._tell(notice.payload)
            if second % _PING_SECONDS == 0:
                connection.execute("SELECT 1")  # a line that has gone dead is silent too

    def _tell(self, code: str | None) -> None:
        if not self._stopped.is_set():
            self._callback(code)
