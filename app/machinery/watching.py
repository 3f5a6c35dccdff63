"""Following things that change. One loop serves all of a worker's streams, while any is open."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from app.store.errors import Unavailable

_SHORTEST_PAUSE = 0.02

S = TypeVar("S")


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()


class Watcher(Generic[S]):
    """One stream's mailbox. It holds only the latest state, so a slow reader skips ahead."""

    def __init__(self, state: S, player_id: int | None) -> None:
        self.state, self.player_id = state, player_id
        self._news = asyncio.Event()

    def tell(self, state: S) -> None:
        self.state = state
        self._news.set()

    async def wait(self, seconds: float) -> None:
        await _wait(self._news, seconds)


class Watching(ABC, Generic[S]):
    """The watchers of one kind of thing, by its code. A subclass says how to find the changes."""

    def __init__(self) -> None:
        self.closed = False
        self.watchers: dict[str, set[Watcher[S]]] = {}
        self._following: asyncio.Task[None] | None = None
        self._hurry = asyncio.Event()

    @abstractmethod
    async def catch_up(self) -> float:
        """Tell the watchers of any changes, and return the seconds until next time."""

    def hurry(self) -> None:
        """Catch up now, without waiting for those seconds."""
        self._hurry.set()

    @contextmanager
    def watch(self, code: str, state: S, player_id: int | None = None) -> Iterator[Watcher[S]]:
        watcher = Watcher(state, player_id)
        self.watchers.setdefault(code, set()).add(watcher)
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())
        try:
            yield watcher
        finally:
            self.watchers[code].discard(watcher)
            if not self.watchers[code]:
                del self.watchers[code]

    def close(self) -> None:
        """End every stream."""
        self.closed = True
        if self._following:
            self._following.cancel()
        for watchers in self.watchers.values():
            for watcher in watchers:
                watcher.tell(watcher.state)

    async def _follow(self) -> None:
        while self.watchers and not self.closed:
            try:
                pause = await self.catch_up()
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logging.getLogger("monte").exception("Could not keep the streams up to date")
                pause = 1
            await asyncio.sleep(_SHORTEST_PAUSE)
            await _wait(self._hurry, pause)
