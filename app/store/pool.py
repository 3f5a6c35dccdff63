"""Connections that threads borrow, for one transaction at a time."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from sqlalchemy import Connection

_SPARE_SECONDS = 3  # after which an unused connection is closed


class Pool:
    """Keeps `least` connections, and opens up to `most` while borrowers are waiting.

    SQLAlchemy's pools make a borrower open the new connection, and wait for that one alone. Here
    a thread of its own opens it, and the borrower takes whichever is free first. So one connection
    is enough to serve everyone, when PostgreSQL or a pooler has no more to give.
    """

    def __init__(self, connect: Callable[[], Connection], *, least: int, most: int) -> None:
        self._connect, self._least, self._most = connect, least, most
        self._lock = threading.Lock()
        self._idle: deque[tuple[Connection, float]] = deque()  # and since when; the oldest first
        self._waiting: deque[Future[Connection]] = deque()
        self._open = self._opening = 0
        self._closed = threading.Event()
        if least < most:
            threading.Thread(target=self._close_spares, daemon=True).start()

    def fill(self) -> None:
        """Opens the connections that it keeps, before any is borrowed."""
        for _ in range(self._least):
            self._idle.append((self._connect(), time.monotonic()))
            self._open += 1

    def take(self, seconds: float) -> Connection:
        """Lends a connection. Raises `TimeoutError`, or whatever keeps any from being opened."""
        with self._lock:
            if self._idle:
                return self._idle.pop()[0]
            turn: Future[Connection] = Future()
            self._waiting.append(turn)
            self._open_another()
        with suppress(TimeoutError):
            return turn.result(seconds)
        with self._lock:
            if not turn.done():
                self._waiting.remove(turn)
                raise TimeoutError(f"no connection in {seconds:.0f} seconds")
        return turn.result()

    def give_back(self, connection: Connection) -> None:
        with self._lock:
            if self._waiting:
                self._waiting.popleft().set_result(connection)
            elif self._closed.is_set():
                connection.close()
            else:
                self._idle.append((connection, time.monotonic()))

    def discard(self, connection: Connection) -> None:
        """Closes one that has failed, and the idle ones, which would probably fail the same way."""
        connection.invalidate()
        connection.close()
        with self._lock:
            self._open -= 1
            while self._idle:
                self._close_oldest()
            if self._waiting:
                self._open_another()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            while self._idle:
                self._close_oldest()

    def _open_another(self) -> None:
        if self._open + self._opening < self._most:
            self._opening += 1
            threading.Thread(target=self._try_opening, daemon=True).start()

    def _try_opening(self) -> None:
        try:
            connection = self._connect()
        except Exception as error:
            with self._lock:
                if not self._open:
                    self._opening -= 1
                    while self._waiting:
                        self._waiting.popleft().set_exception(error)
                    return
            self._closed.wait(1)  # the server is full, and must not be asked without a pause
            with self._lock:
                self._opening -= 1
        else:
            with self._lock:
                self._opening -= 1
                self._open += 1
            self.give_back(connection)

    def _close_spares(self) -> None:
        """Leaves room for other workers, once a rush is over."""
        while not self._closed.wait(1):
            with self._lock:
                stale = time.monotonic() - _SPARE_SECONDS
                while self._open > self._least and self._idle and self._idle[0][1] < stale:
                    self._close_oldest()

    def _close_oldest(self) -> None:
        self._idle.popleft()[0].close()
        self._open -= 1
