"""Runs each use case as one whole transaction, on a thread."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Engine, PoolProxiedConnection, select

from app.store import schema
from app.store.connect import CONNECTIONS, WAIT_SECONDS, begin_statement, open_engine, unavailable
from app.store.migrate import migrate
from app.store.transaction import Tx

P = ParamSpec("P")
T = TypeVar("T")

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

    def __init__(self, engine: Engine, threads: int, *, writes: bool) -> None:
        self._engine = engine
        self._writes = writes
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
        driver, connection = self._engine.dialect.loaded_dbapi, None
        for work, future, queued_at in iter(self._jobs.get, None):
            result = None
            error: Exception | None = None
            try:
                # Behind a locked database, each would otherwise wait its own five seconds.
                if time.monotonic() - queued_at > WAIT_SECONDS:
                    raise unavailable(self._engine, TimeoutError("too much work is waiting"))
                connection = self._begun(connection)
                result = self._finish(connection, work)
            except (
                driver.OperationalError,
                driver.InterfaceError,
                driver.InternalError,
            ) as trouble:
                if connection:
                    connection.invalidate()
                error, connection = unavailable(self._engine, trouble), None
            except Exception as other:
                error = other
            with suppress(RuntimeError):  # the loop has closed
                future.get_loop().call_soon_threadsafe(_deliver, future, result, error)
        if connection:
            connection.close()

    def _begun(self, kept: PoolProxiedConnection | None) -> PoolProxiedConnection:
        """A kept connection may have died with a restart of the server; a new one is tried."""
        if kept:
            try:
                kept.cursor().execute(self._begin)
                return kept
            except self._engine.dialect.loaded_dbapi.OperationalError:
                if not getattr(kept.dbapi_connection, "closed", False):
                    raise
                kept.invalidate()
        connection = self._engine.raw_connection()
        try:
            connection.cursor().execute(self._begin)
        except BaseException:
            connection.invalidate()
            raise
        return connection

    def _finish(self, connection: PoolProxiedConnection, work: Callable[[Tx], T]) -> T:
        try:
            result = work(Tx(connection.cursor(), self._engine.dialect, writes=self._writes))
            connection.commit()
        except BaseException:
            connection.rollback()
            raise
        return result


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
        self._writers = _Lane(self.engine, writers, writes=True)
        self._readers = _Lane(self.engine, CONNECTIONS // 2, writes=False)

    async def read(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._readers.submit(lambda tx: work(tx, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._writers.submit(lambda tx: work(tx, *args, **kwargs))

    async def ping(self) -> None:
        await self.read(lambda tx: tx.first(_ANY_PLAYER))

    def close(self) -> None:
        self._writers.close()
        self._readers.close()
        self.engine.dispose()
