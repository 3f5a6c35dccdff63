"""Following the tables that this worker's streams watch, and running their clocks."""

import asyncio

from app.machinery.uptime import Uptime
from app.machinery.watching import Watching
from app.services.spanish_monte import clock, rooms
from app.services.spanish_monte.rooms import Room
from app.store import tables
from app.store.database import Database
from app.store.listening import Listener

# How often to look for other workers' changes. PostgreSQL announces them instead.
_POLL_SECONDS = 0.25
_BACKSTOP_SECONDS = 15.0


class Tables(Watching[Room]):
    def __init__(self, database: Database, uptime: Uptime) -> None:
        super().__init__()
        self._database, self._uptime = database, uptime
        self._listener: Listener | None = None
        if database.announces_changes:
            soon = asyncio.get_running_loop().call_soon_threadsafe
            self._listener = Listener(database.engine, lambda code: soon(self._hear, code))

    def publish(self, room: Room) -> None:
        for watcher in self.watchers.get(room.saved.code, ()):
            if room.saved.version > watcher.state.saved.version:
                watcher.tell(room)

    def close(self) -> None:
        super().close()
        if self._listener:
            self._listener.stop()

    def _hear(self, code: str | None) -> None:
        if code is None or code in self.watchers:
            self.hurry()

    async def catch_up(self) -> float:
        pause = _BACKSTOP_SECONDS if self._listener else _POLL_SECONDS
        for saved in await self._database.read(tables.find_many, list(self.watchers)):
            at, watchers = self._uptime.moment(), self.watchers.get(saved.code, ())
            left = pause if saved.deadline is None else saved.deadline - at.now
            pause = min(pause, max(0, left))
            if saved.is_overdue(at.now):
                self.publish(await self._database.write(clock.keep_time, saved.code, at))
            elif any(watcher.state.saved.version < saved.version for watcher in watchers):
                self.publish(await self._database.read(rooms.load, saved.code))
        return pause
