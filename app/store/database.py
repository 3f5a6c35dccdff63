"""Runs each transaction whole, on a thread."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from app.store import health
from app.store.cache import Cache
from app.store.connect import open_engine, unavailable
from app.store.errors import StoreError, Unavailable
from app.store.lanes import Lane
from app.store.migrate import migrate
from app.store.pool import Pool
from app.store.transaction import Tx

P = ParamSpec("P")
T = TypeVar("T")

_REPLAYS_KEPT = 1024
_WRITES_A_COMMIT = 64
_THREADS = 4  # of a lane
# Neither lane can take them all. With its listener a worker has six, so three workers fit
# PgBouncer's default pool of 20.
_POSTGRESQL_CONNECTIONS = _THREADS + 1


class Database:
    def __init__(self, url: str, *, make: bool = True, may_be_down: bool = False) -> None:
        """Opens and migrates it. With `may_be_down`, an outage only puts that off until it ends.

        Without `make`, a missing SQLite file is an outage too.
        """
        self.engine = engine = open_engine(url, make=make)
        self.announces_changes = engine.name == "postgresql"
        self._migrating, self._is_migrated = threading.Lock(), False
        if engine.name == "sqlite":
            # It has one writer at a time: queueing here beats retrying on its lock. The writer's
            # second connection is for checkpoints.
            writers, together = 1, _WRITES_A_COMMIT
            to_write = Pool(self._connect, least=2, most=2)
            to_read = Pool(self._connect, least=_THREADS, most=_THREADS)
        else:
            # It has many, and syncs their commits together by itself.
            writers, together = _THREADS, 1
            to_write = to_read = Pool(self._connect, least=1, most=_POSTGRESQL_CONNECTIONS)
        cache, self._pools = Cache(_REPLAYS_KEPT), {to_write, to_read}
        self._writers = Lane(
            engine, to_write, cache, threads=writers, writes=True, together=together
        )
        self._readers = Lane(engine, to_read, cache, threads=_THREADS, writes=False)
        self._long_read = asyncio.Lock()
        self._check: asyncio.Future[None] | None = None
        self._healthy_at = 0.0
        try:
            self._migrate_once()
            for pool in self._pools:
                pool.fill()  # SQLite's files are opened while the process is sure to have room
        except BaseException as error:
            if not (may_be_down and isinstance(error, Unavailable)):
                self.close()
                raise
            logging.getLogger("monte").warning("%s", error)

    async def read(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._readers.submit(lambda tx: work(tx, *args, **kwargs))

    async def read_long(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a read that grows with a record. These go one at a time, to leave threads free."""
        asked_at = time.time()
        async with self._long_read:
            if self._readers.failed_at > asked_at:  # or each in turn would wait out the outage
                raise unavailable(self.engine, "it failed the read before this one")
            return await self.read(work, *args, **kwargs)

    async def write(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a transaction, and return once it is on the disk. `work` may be run twice or more."""
        return await self._writers.submit(lambda tx: work(tx, *args, **kwargs))

    async def write_in_steps(
        self, step: Callable[Concatenate[Tx, P], bool], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Run `step` in one short transaction after another, until it returns False."""
        began = time.monotonic()
        while await self.write(step, *args, **kwargs):
            # As long again, which leaves other workers time to find SQLite's lock free.
            await asyncio.sleep(time.monotonic() - began)
            began = time.monotonic()

    @property
    def failed_at(self) -> float:
        """The time when the database was last found unavailable, or 0 if it never was."""
        return max(self._readers.failed_at, self._writers.failed_at)

    async def check(self) -> None:
        """Raises `Unavailable` if a move could not be stored. Callers at one time share a write."""
        if self._check is None or self._check.done():
            self._check = asyncio.ensure_future(self._try_writing())
        await asyncio.shield(self._check)

    def stop(self) -> None:
        """Raise `Unavailable` in every transaction that is waiting, and in any later one."""
        self._writers.stop()
        self._readers.stop()

    def close(self) -> None:
        self._writers.close()
        self._readers.close()
        for pool in self._pools:
            pool.close()

    def _migrate_once(self) -> None:
        with self._migrating:
            if not self._is_migrated:
                migrate(self.engine)
                self._is_migrated = True

    def _connect(self) -> Connection:
        """Opens a connection. No transaction gets one before the schema is this release's."""
        try:
            self._migrate_once()
            return self.engine.connect()
        except DBAPIError as error:
            raise unavailable(self.engine, error.orig) from None
        except StoreError as error:  # it may have come back with a newer release's schema
            raise Unavailable(str(error)) from None

    async def _try_writing(self) -> None:
        now = time.time()
        await self.write(health.write, after_failure=self.failed_at > self._healthy_at)
        self._healthy_at = now
