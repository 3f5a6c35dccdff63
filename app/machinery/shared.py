"""Work that many may want at once is done once."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Shared:
    """Runs work once for all who ask, and keeps the latest `size` results, but no failure.

    The work goes on if its askers leave.
    """

    def __init__(self, size: int = 0) -> None:
        self._running: dict[Hashable, asyncio.Future[Any]] = {}
        self._results: LRUCache[Hashable, Any] = LRUCache(size)

    async def get(self, key: Hashable, start: Callable[[], Awaitable[T]]) -> T:
        """Return the key's result. If nobody has begun the work, call `start`, which may raise."""
        result: T
        if key in self._results:
            result = self._results[key]
            return result
        result = await asyncio.shield(self.begin(key, start))
        return result

    def begin(self, key: Hashable, start: Callable[[], Awaitable[T]]) -> asyncio.Future[T]:
        """Call `start`, unless the key's work is under way. Returns the work, without waiting."""
        if key not in self._running:
            self._running[key] = asyncio.ensure_future(start())
            self._running[key].add_done_callback(partial(self._finished, key))
        return self._running[key]

    def close(self) -> None:
        for work in self._running.values():
            work.cancel()

    def _finished(self, key: Hashable, work: asyncio.Future[Any]) -> None:
        del self._running[key]
        if not work.cancelled() and not work.exception() and self._results.maxsize:
            self._results[key] = work.result()


async def if_ready(work: Coroutine[Any, Any, T], seconds: float) -> T:
    """Return the result if it comes in that time, or raise `TimeoutError`. The work goes on."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([task], timeout=seconds)
    if not task.done():
        raise TimeoutError
    return task.result()
