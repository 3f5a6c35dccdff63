"""Following tables. One loop serves all of a worker's streams, and only while any is open."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.services import rooms, tables
from app.services.rooms import Room
from app.store import tables as saved_tables
from app.store.database import Database

_POLL_SECONDS = 0.25  # how soon a change made by another worker is noticed


class Watcher:
    """One stream's mailbox. It holds only the latest state, so a slow reader skips ahead."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.closed = False
        self.news = asyncio.Event()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.news.wait()
        self.news.clear()


class Watching:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._watchers: dict[str, set[Watcher]] = {}
        self._loop: asyncio.Task[None] | None = None

    @contextmanager
    def watch(self, room: Room) -> Iterator[Watcher]:
        code, watcher = room.saved.code, Watcher(room)
        self._watchers.setdefault(code, set()).add(watcher)
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._follow())
        try:
            yield watcher
        finally:
            self._watchers[code].discard(watcher)
            if not self._watchers[code]:
                del self._watchers[code]

    def publish(self, room: Room) -> None:
        for watcher in self._watchers.get(room.saved.code, ()):
            if room.saved.version > watcher.room.saved.version:
                watcher.room = room
                watcher.news.set()

    def close(self) -> None:
        if self._loop:
            self._loop.cancel()
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.closed = True
                watcher.news.set()

    async def _follow(self) -> None:
        while self._watchers:
            try:
                await self._catch_up()
            except Exception:
                logging.getLogger("monte").exception("Could not follow the tables")
                await asyncio.sleep(2)
            await asyncio.sleep(_POLL_SECONDS)

    async def _catch_up(self) -> None:
        for saved in await self._database.read(saved_tables.find_many, list(self._watchers)):
            watchers = self._watchers.get(saved.code, ())
            if saved.deadline is not None and saved.deadline <= (now := time.time()):
                self.publish(await self._database.write(tables.keep_time, saved.code, now))
            elif any(w.room.saved.version < saved.version for w in watchers):
                self.publish(await self._database.read(rooms.load, saved.code))
