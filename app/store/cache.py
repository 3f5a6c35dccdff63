"""What has been replayed from one database's logs. It lasts as long as that is open."""

from collections.abc import Hashable
from threading import Lock
from typing import Any

from cachetools import LRUCache


class Cache:
    """A least-recently-used cache that threads share, so its values must be immutable."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, Any] = LRUCache(size)
        self._lock = Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._values.get(key)

    def put(self, key: Hashable, value: object, *, replacing: Hashable = None) -> None:
        with self._lock:
            if replacing in self._values:
                del self._values[replacing]
            self._values[key] = value
