"""Following tables. One loop serves all of a worker's streams, and only while any is open."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Generic, Protocol, TypeVar

from app.machinery.uptime import Moment, Uptime
from app.store import tables as saved_tables
from app.store.database import Database
from app.store.errors import Unavailable
from app.store.listening import Listener
from app.store.transaction import Tx

# How often to look for other workers' changes. PostgreSQL announces them instead.
_POLL_SECONDS = 0.25
_BACKSTOP_SECONDS = 15.0
_SHORTEST_PAUSE = 0.02


class _Loaded(Protocol):
    @property
    def saved(self) -> saved_tables.SavedTable: ...


R = TypeVar("R", bound=_Loaded)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()


class Watcher(Generic[R]):
    """One stream's mailbox. It holds only the latest state, so a slow reader skips ahead."""

    def __init__(self, room: R) -> None:
        self.room = room
        self.news = asyncio.Event()

    async def wait(self, seconds: float) -> None:
        await _wait(self.news, seconds)


class Watching(Generic[R]):
    def __init__(
        self,
        database: Database,
        uptime: Uptime,
        load: Callable[[Tx, str], R],
        keep_time: Callable[[Tx, str, Moment], R],
    ) -> None:
        self._load, self._keep_time = load, keep_time
        self.closed = False
        self._database, self._uptime = database, uptime
        self._watchers: dict[str, set[Watcher[R]]] = {}
        self._following: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._listener: Listener | None = None
        if database.announces_changes:
            soon = asyncio.get_running_loop().call_soon_threadsafe
            self._listener = Listener(database.engine, lambda code: soon(self._hear, code))

    @contextmanager
    def watch(self, room: R) -> Iterator[Watcher[R]]:
        code, watcher = room.saved.code, Watcher(room)
        self._watchers.setdefault(code, set()).add(watcher)
        self._changed.set()  # it may have changed since it was read
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())
        try:
            yield watcher
        finally:
            self._watchers[code].discard(watcher)
            if not self._watchers[code]:
                del self._watchers[code]

    def publish(self, room: R) -> None:
        for watcher in self._watchers.get(room.saved.code, ()):
            if room.saved.version > watcher.room.saved.version:
                watcher.room = room
                watcher.news.set()

    def close(self) -> None:
        """Ends every stream."""
        self.closed = True
        if self._listener:
            self._listener.stop()
        if self._following:
            self._following.cancel()
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.news.set()

    def _hear(self, code: str | None) -> None:
        if code is None or code in self._watchers:
            self._changed.set()

    async def _follow(self) -> None:
        while self._watchers and not self.closed:
            try:
                pause = await self._catch_up()
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logging.getLogger("monte").exception("Could not follow the tables")
                pause = 1
            await asyncio.sleep(_SHORTEST_PAUSE)
            await _wait(self._changed, pause)

    async def _catch_up(self) -> float:
        """Publish the tables' changes, and run their clocks. Return the seconds until next time."""
        pause = _BACKSTOP_SECONDS if self._listener else _POLL_SECONDS
        for saved in await self._database.read(saved_tables.find_many, list(self._watchers)):
            at = self._uptime.moment()
            left = pause if saved.deadline is None else saved.deadline - at.now
            pause = min(pause, max(0, left))
            if saved.is_overdue(at.now):
                self.publish(await self._database.write(self._keep_time, saved.code, at))
            elif any(
                w.room.saved.version < saved.version for w in self._watchers.get(saved.code, ())
            ):
                self.publish(await self._database.read(self._load, saved.code))
        return pause
