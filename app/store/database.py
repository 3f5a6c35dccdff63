"""Runs each use case as one whole transaction, on a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import select

from app.store import schema
from app.store.connect import begin, open_engine
from app.store.migrate import migrate
from app.store.transaction import Tx

P = ParamSpec("P")
T = TypeVar("T")

_ANY_PLAYER = select(schema.players.c.id).limit(1)


class Database:
    def __init__(self, url: str) -> None:
        self._engine = open_engine(url)
        migrate(self._engine)
        # SQLite has one writer at a time: queueing here beats retrying on its lock.
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(4, "reader")

    async def read(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._readers, self._transact, lambda tx: work(tx, *args, **kwargs), False
        )

    async def write(
        self, work: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._writer, self._transact, lambda tx: work(tx, *args, **kwargs), True
        )

    async def ping(self) -> None:
        await self.read(lambda tx: tx.first(_ANY_PLAYER))

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()

    def _transact(self, work: Callable[[Tx], T], write: bool) -> T:
        with self._engine.begin() as connection:
            begin(connection, write=write)
            return work(Tx(connection, writes=write))
