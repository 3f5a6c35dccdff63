"""Hearing from PostgreSQL that a table has changed, whichever server changed it."""

import threading
from collections.abc import Callable
from typing import Any

from sqlalchemy import Engine

CHANNEL = "monte_tables"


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
                    while not self._stopped.is_set():
                        for notice in connection.notifies(timeout=1):
                            self._tell(notice.payload)
            except dialect.loaded_dbapi.Error:
                self._stopped.wait(1)

    def _tell(self, code: str | None) -> None:
        if not self._stopped.is_set():
            self._callback(code)
