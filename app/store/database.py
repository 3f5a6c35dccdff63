"""Runs each transaction whole, on a thread."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from app.store import health
from app.store.cache import Cache
from app.store.connect import CONNECTIONS, open_engine
from app.store.lanes import Lane
from app.store.migrate import migrate
from app.store.transaction import TooLong, Tx

P = ParamSpec("P")
T = TypeVar("T")

_REPLAYS_KEPT = 1024
_WRITES_A_COMMIT = 64


class Database:
    def __init__(self, url: str) -> None:
        self.engine = engine = open_engine(url)
        try:
            migrate(engine)
        except BaseException:
            engine.dispose()
            raise
        self.announces_changes = engine.name == "postgresql"
        cache, half = Cache(_REPLAYS_KEPT), CONNECTIONS // 2
        # SQLite has one writer at a time: queueing here beats retrying on its lock. PostgreSQL has
        # many, and syncs their commits together by itself.
        threads, together = (1, _WRITES_A_COMMIT) if engine.name == "sqlite" else (half, 1)
        self._writers = Lane(engine, cache, threads=threads, writes=True, together=together)
        self._readers = Lane(engine, cache, threads=half, writes=False)
        self._long_read = asyncio.Lock()
        self._check: asyncio.Future[None] | None = None
        self._healthy_at = 0.0

    async def read(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._readers.submit(lambda tx: work(tx, *args, **kwargs))

    async def read_long(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For work that grows with a record. Long ones take turns, to leave threads free."""

        def briefly(tx: Tx) -> T:
            tx.must_be_brief = True
            return work(tx, *args, **kwargs)

        with suppress(TooLong):
            return await self._readers.submit(briefly)
        async with self._long_read:
            return await self.read(work, *args, **kwargs)

    async def write(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """It returns once the change is on the disk. `work` may be run again if a commit fails."""
        return await self._writers.submit(lambda tx: work(tx, *args, **kwargs))

    async def write_in_steps(
        self, step: Callable[Concatenate[Tx, P], bool], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Short transactions, for as long as `step` says that there is more to do."""
        began = time.monotonic()
        while await self.write(step, *args, **kwargs):
            # As long again, which leaves other workers time to find SQLite's lock free.
            await asyncio.sleep(time.monotonic() - began)
            began = time.monotonic()

    @property
    def failed_at(self) -> float:
        """When it was last found unavailable; 0 if never."""
        return max(self._readers.failed_at, self._writers.failed_at)

    async def check(self) -> None:
        """Raises `Unavailable` if a move could not be stored. Callers at one time share a write."""
        if self._check is None or self._check.done():
            self._check = asyncio.ensure_future(self._try_writing())
        await asyncio.shield(self._check)

    def close(self) -> None:
        self._writers.close()
        self._readers.close()
        self.engine.dispose()

    async def _try_writing(self) -> None:
        now = time.time()
        await self.write(health.write, after_failure=self.failed_at > self._healthy_at)
        self._healthy_at = now
