"""Threads that run the transactions that wait for them, on connections from a pool."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from app.store.cache import Cache
from app.store.checkpoints import checkpoint_if_due
from app.store.connect import WAIT_SECONDS, begin_statement, is_deadlock, outage, unavailable
from app.store.errors import Unavailable
from app.store.pool import Pool
from app.store.transaction import Tx

T = TypeVar("T")

_STOPPING = "it has not answered, and the server is stopping"


@dataclass(slots=True)
class _Job:
    work: Callable[[Tx], Any]
    future: asyncio.Future[Any]
    queued_at: float
    result: Any = None
    error: Exception | None = None
    to_cache: dict[str, Any] = field(default_factory=dict)


class _Batch(NamedTuple):
    """Jobs that share one commit."""

    jobs: list[_Job]
    done: asyncio.Future[None]

    def deliver(self) -> None:
        for job in self.jobs:
            if job.future.done():
                continue
            if isinstance(job.error, StopIteration):  # which a future refuses to carry
                job.future.set_exception(RuntimeError("A transaction raised StopIteration."))
            elif job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.result)
        if not self.done.cancelled():
            self.done.set_result(None)


class Lane:
    """A queue of transactions that read, or of those that write, and the threads that run them.

    Up to `together` waiting jobs share one commit, and so one sync of the disk.
    """

    def __init__(
        self,
        engine: Engine,
        pool: Pool,
        cache: Cache,
        *,
        threads: int,
        writes: bool,
        together: int = 1,
    ) -> None:
        self.failed_at = 0.0
        self._engine, self._pool, self._cache = engine, pool, cache
        self._writes, self._together = writes, together
        self._begin_statement = begin_statement(engine, write=writes)
        self._checkpoints = writes and engine.name == "sqlite"
        self._batches: SimpleQueue[_Batch | None] = SimpleQueue()
        self._waiting: list[_Job] = []
        self._gathering: asyncio.Task[None] | None = None
        self._answers: WeakSet[asyncio.Future[Any]] = WeakSet()
        self._stopped = False
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    def submit(self, work: Callable[[Tx], T]) -> asyncio.Future[T]:
        job = _Job(work, asyncio.get_running_loop().create_future(), time.monotonic())
        self._answers.add(job.future)
        if self._stopped:
            job.future.set_exception(unavailable(self._engine, _STOPPING))
        elif self._together == 1:
            self._hand_over([job])
        elif self._gathering and not self._gathering.done():
            self._waiting.append(job)
        else:
            self._waiting = [job]
            self._gathering = asyncio.create_task(self._gather())
        return job.future

    def stop(self) -> None:
        """Answers every job with `Unavailable`, from now on. One that has begun may yet commit."""
        self._stopped = True
        for answer in self._answers:
            if not answer.done():
                answer.set_exception(unavailable(self._engine, _STOPPING))

    def close(self) -> None:
        for _ in self._threads:
            self._batches.put(None)
        for thread in self._threads:
            thread.join()

    async def _gather(self) -> None:
        """Hand the thread one batch at a time. Jobs that arrive meanwhile make up the next."""
        while waiting := self._waiting:
            seen = 0
            while seen < len(waiting) < self._together:
                seen = len(waiting)
                await asyncio.sleep(0)  # a request that has arrived is read in one turn of the loop
                await asyncio.sleep(0)  # and gets here in the next
            self._waiting = waiting[self._together :]
            await self._hand_over(waiting[: self._together])

    def _hand_over(self, jobs: list[_Job]) -> asyncio.Future[None]:
        batch = _Batch(jobs, asyncio.get_running_loop().create_future())
        self._batches.put(batch)
        return batch.done

    def _serve(self) -> None:
        for batch in iter(self._batches.get, None):
            if not self._stopped:
                self._run(batch.jobs)
            with suppress(RuntimeError):  # the loop has closed
                batch.done.get_loop().call_soon_threadsafe(batch.deliver)

    def _run(self, jobs: list[_Job]) -> None:
        connection = None
        try:
            connection = self._begin(jobs[-1].queued_at + WAIT_SECONDS)
            self._commit(connection, jobs)
        except Exception as failure:
            trouble = outage(self._engine, failure, writing=self._writes)
            if connection:
                (self._pool.discard if trouble else self._pool.give_back)(connection)
            if connection and (len(jobs) > 1 or is_deadlock(failure)):
                # Nothing was kept. The fault may be one job's alone, or gone with its rival.
                for job in jobs:
                    self._run([job])
                return
            for job in jobs:
                job.error = trouble or failure
            if trouble or isinstance(failure, Unavailable):
                self.failed_at = time.time()
        else:
            self._pool.give_back(connection)

    def _begin(self, give_up_at: float) -> Connection:
        """Borrows a connection, and begins a transaction on it."""
        # Behind a locked database, each job would otherwise wait its own five seconds.
        cause: BaseException | str | None = "too much work is waiting"
        while (seconds := give_up_at - time.monotonic()) > 0:
            connection = self._pool.take(seconds)
            try:
                connection.exec_driver_sql(self._begin_statement)
                return connection
            except DBAPIError as error:
                # An idle connection may have died with a restart of the server. Another is tried.
                self._pool.discard(connection)
                if not error.connection_invalidated:
                    raise
                cause = error.orig
        raise unavailable(self._engine, cause)

    def _commit(self, connection: Connection, jobs: list[_Job]) -> None:
        """Run the jobs in the open transaction, and commit it. Any error rolls it back."""
        try:
            if self._checkpoints:
                checkpoint_if_due(connection, self._pool)
            for job in jobs:
                job.error, job.to_cache = None, {}
                tx = Tx(connection, self._cache, job.to_cache, writes=self._writes)
                if len(jobs) == 1:
                    job.result = job.work(tx)
                else:
                    self._run_in_shared_commit(job, tx, connection.connection.dbapi_connection)
            connection.commit()
        except BaseException:
            connection.rollback()
            raise
        for job in jobs:
            for key, value in job.to_cache.items():
                self._cache.put(key, value)

    @staticmethod
    def _run_in_shared_commit(job: _Job, tx: Tx, sqlite: Any) -> None:
        """Run one job of a shared commit. A refusal that changed nothing spares the others."""
        changes = sqlite.total_changes
        try:
            job.result = job.work(tx)
        except Exception as failure:
            if sqlite.total_changes != changes or isinstance(failure, SQLAlchemyError):
                raise
            job.error = failure
