"""Work that many may want at once is done once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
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
        if key not in self._running:
            self._running[key] = asyncio.ensure_future(start())
            self._running[key].add_done_callback(partial(self._finished, key))
        result = await asyncio.shield(self._running[key])
        return result

    def _finished(self, key: Hashable, work: asyncio.Future[Any]) -> None:
        del self._running[key]
        if not work.cancelled() and not work.exception() and self._results.maxsize:
            self._results[key] = work.result()
