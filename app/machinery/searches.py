"""Searches run in a few low-priority processes, so that they never hold up a move."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar, TypeVarTuple

from cachetools import LRUCache

from app.engine.errors import Refusal
from app.engine.phrases import Phrase

Args = TypeVarTuple("Args")
T = TypeVar("T")

PROCESSES = 2
MOST_WAITING = 16
REMEMBERED = 4096
LONGEST_WAIT = 20  # seconds


class Busy(Refusal):
    retry_after = 2

    def __init__(self) -> None:
        super().__init__(Phrase("busy"))


def _start_process(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)

    def exit_with_server() -> None:
        # The pipe closes however the server ends, even by kill -9.
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    threading.Thread(target=exit_with_server, daemon=True).start()


class Searches:
    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")
        self._lifeline, self._our_end = self._context.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: set[asyncio.Future[Any]] = set()
        self._questions: set[asyncio.Future[Any]] = set()  # those of them that a player asked
        self._answers: LRUCache[Hashable, asyncio.Future[Any]] = LRUCache(REMEMBERED)

    async def run(self, search: Callable[[*Args], T], *args: *Args) -> T:
        return await self._wait(self._submit(search, *args))

    async def ask(self, search: Callable[[*Args], T], *args: *Args) -> T:
        """Like `run`, but the same question is searched only once."""
        key = (search, args)
        answer: asyncio.Future[T] | None = self._answers.get(key)
        if answer is None or (answer.done() and (answer.cancelled() or answer.exception())):
            answer = self._submit(search, *args)
            self._answers[key] = answer
            self._questions.add(answer)
        return await self._wait(answer)

    @property
    def is_crowded(self) -> bool:
        """Whether a question would have to queue behind other players'."""
        return len(self._questions) >= PROCESSES

    def close(self) -> None:
        """Ends the processes at once. Whoever is waiting is told that the coach is busy."""
        self._our_end.close()
        if self._pool:
            self._pool.shutdown()

    def _submit(self, search: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        if self._our_end.closed or len(self._waiting) >= MOST_WAITING:
            raise Busy
        try:
            future = (self._pool or self._new_pool()).submit(search, *args)
        except BrokenProcessPool:
            future = self._new_pool().submit(search, *args)
        answer = asyncio.wrap_future(future)
        self._waiting.add(answer)
        answer.add_done_callback(self._finished)
        return answer

    def _finished(self, answer: asyncio.Future[Any]) -> None:
        self._waiting.discard(answer)
        self._questions.discard(answer)
        if not answer.cancelled():
            answer.exception()  # whoever asked may have left; this marks a failure as seen

    def _new_pool(self) -> ProcessPoolExecutor:
        self._pool = ProcessPoolExecutor(
            PROCESSES, self._context, _start_process, (self._lifeline,)
        )
        return self._pool

    async def _wait(self, answer: asyncio.Future[T]) -> T:
        try:
            return await asyncio.wait_for(asyncio.shield(answer), LONGEST_WAIT)
        except (BrokenProcessPool, TimeoutError):
            raise Busy from None
