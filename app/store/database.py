"""Runs each transaction whole, on a thread."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, select

from app.store import schema
from app.store.cache import Cache
from app.store.connect import (
    CONNECTIONS,
    WAIT_SECONDS,
    begin_statement,
    open_engine,
    outage,
    unavailable,
)
from app.store.errors import Unavailable
from app.store.migrate import migrate
from app.store.transaction import Compiled, Direct, Tx

P = ParamSpec("P")
T = TypeVar("T")

_REPLAYS_KEPT = 1024
_ANY_PLAYER = select(schema.players.c.id).limit(1)

Job = tuple[Callable[[Tx], Any], asyncio.Future[Any], float]


def _deliver(future: asyncio.Future[Any], result: Any, error: Exception | None) -> None:
    if future.cancelled():
        return
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)


class _Lane:
    """Threads that each keep a connection, and take transactions from one queue."""

    def __init__(self, engine: Engine, cache: Cache, threads: int, *, writes: bool) -> None:
        self._cache = cache
        self._compiled: dict[Direct, Compiled] = {}
        self._engine = engine
        self._writes = writes
        self.failed_at = 0.0
        self._begin = begin_statement(engine, write=writes)
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    def submit(self, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((work, future, time.monotonic()))
        return future

    def close(self) -> None:
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        connection: Connection | None = None
        for work, future, queued_at in iter(self._jobs.get, None):
            result = None
            error: Exception | None = None
            try:
                # Behind a locked database, each would otherwise wait its own five seconds.
                if time.monotonic() - queued_at > WAIT_SECONDS:
                    raise unavailable(self._engine, TimeoutError("too much work is waiting"))
                connection = self._begun(connection)
                result = self._finish(connection, work)
            except Exception as failure:
                error = failure
                if trouble := outage(self._engine, failure, writing=self._writes):
                    _discard(connection)
                    error, connection = trouble, None
                if isinstance(error, Unavailable):
                    self.failed_at = time.time()
            with suppress(RuntimeError):  # the loop has closed
                future.get_loop().call_soon_threadsafe(_deliver, future, result, error)
        if connection:
            connection.close()

    def _begun(self, kept: Connection | None) -> Connection:
        """A kept connection may have died with a restart of the server; a new one is tried."""
        if kept:
            try:
                kept.connection.cursor().execute(self._begin)
                return kept
            except self._engine.dialect.loaded_dbapi.OperationalError:
                if not getattr(kept.connection.dbapi_connection, "closed", False):
                    raise
                _discard(kept)
        connection = self._engine.connect()
        try:
            connection.connection.cursor().execute(self._begin)
        except BaseException:
            _discard(connection)
            raise
        return connection

    def _finish(self, connection: Connection, work: Callable[[Tx], T]) -> T:
        """SQLAlchemy knows of the transaction only if it has run one of the statements itself."""
        try:
            result = work(Tx(connection, self._compiled, self._cache, writes=self._writes))
            (connection if connection.in_transaction() else connection.connection).commit()
        except BaseException:
            (connection if connection.in_transaction() else connection.connection).rollback()
            raise
        return result


def _discard(connection: Connection | None) -> None:
    if connection and not connection.closed:
        connection.invalidate()
        connection.close()


class Database:
    def __init__(self, url: str) -> None:
        self.engine = open_engine(url)
        try:
            migrate(self.engine)
        except BaseException:
            self.engine.dispose()
            raise
        # SQLite has one writer at a time: queueing here beats retrying on its lock.
        writers = 1 if self.engine.name == "sqlite" else CONNECTIONS // 2
        self.announces_changes = self.engine.name == "postgresql"
        cache = Cache(_REPLAYS_KEPT)
        self._writers = _Lane(self.engine, cache, writers, writes=True)
        self._readers = _Lane(self.engine, cache, CONNECTIONS // 2, writes=False)

    async def read(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._readers.submit(lambda tx: work(tx, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._writers.submit(lambda tx: work(tx, *args, **kwargs))

    @property
    def failed_at(self) -> float:
        """When it was last found unavailable; 0 if never."""
        return max(self._readers.failed_at, self._writers.failed_at)

    async def ping(self) -> None:
        await self.read(lambda tx: tx.first(_ANY_PLAYER))

    def close(self) -> None:
        self._writers.close()
        self._readers.close()
        self.engine.dispose()
