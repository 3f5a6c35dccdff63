"""Many like questions that are asked at one moment get one answer."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

V = TypeVar("V")

_MOST = 1000  # keys in one


class Batches(Generic[V]):
    def __init__(self, look_up: Callable[[list[str]], Awaitable[Mapping[str, V]]]) -> None:
        self._look_up = look_up
        self._keys: list[str] = []
        self._answers: asyncio.Task[Mapping[str, V]]

    async def get(self, key: str) -> V | None:
        if len(self._keys) in (0, _MOST):
            self._keys = []
            self._answers = asyncio.create_task(self._answer(self._keys))
        self._keys.append(key)
        return (await asyncio.shield(self._answers)).get(key)

    async def _answer(self, keys: list[str]) -> Mapping[str, V]:
        """It begins once all that the loop had ready have run, and added their keys."""
        if keys is self._keys:
            self._keys = []
        return await self._look_up(keys)
