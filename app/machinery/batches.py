"""Look up many keys in one query: at each change of a table, who all its watchers are."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

V = TypeVar("V")


class Batches(Generic[V]):
    def __init__(self, look_up: Callable[[list[str]], Awaitable[Mapping[str, V]]]) -> None:
        self._look_up = look_up
        self._keys: list[str] = []
        self._answers: asyncio.Task[Mapping[str, V]]

    async def get(self, key: str) -> V | None:
        if not self._keys:
            self._answers = asyncio.create_task(self._answer())
        self._keys.append(key)
        return (await asyncio.shield(self._answers)).get(key)

    async def _answer(self) -> Mapping[str, V]:
        """Run on the loop's next tick, so that this tick's keys share one query."""
        keys, self._keys = self._keys, []
        return await self._look_up(keys)
