"""Searches run in a few low-priority processes, so that they never hold up a move."""

import asyncio
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from app.engine.errors import Refusal
from app.engine.phrases import Phrase
from app.machinery.search_pool import SearchPool
from app.machinery.shared import Shared

Args = TypeVarTuple("Args")
T = TypeVar("T")

MOST_WAITING = 512  # in each queue
REMEMBERED = 4096


class Need(NamedTuple):
    """What a search is for: its queue, and how long it may wait there."""

    queue: str
    patience: int = 20  # seconds
    longest_queue: int = MOST_WAITING  # it is refused if this many are already waiting


HINT = Need("hints", 8)  # the page waits ten seconds, then asks again
DEAL = Need("deals")  # new ones, dailies and puzzles
GRADE = Need("deals", longest_queue=32)  # a page can do without
REVIEW = Need("reviews", 300)  # its page shows the game meanwhile
OLD_LOSS = Need("old losses", 300)  # a review that nobody has opened
RATING = Need("ratings", 300)
VERDICT = Need("verdicts")
SPARES = Need("spares", 5, longest_queue=8)  # nobody is waiting for these


class Busy(Refusal):
    retry_after = 2

    def __init__(self) -> None:
        super().__init__(Phrase("busy"))


class _Queue:
    def __init__(self, pool: SearchPool, at_once: int) -> None:
        self.turns = asyncio.Semaphore(at_once)
        self.searches: set[asyncio.Task[Any]] = set()  # waiting or running
        self._pool = pool

    def add(self, patience: int, search: Callable[[*Args], T], *args: *Args) -> asyncio.Task[T]:
        task = asyncio.create_task(self._in_turn(patience, search, *args))
        self.searches.add(task)
        task.add_done_callback(self.searches.discard)
        return task

    async def _in_turn(self, patience: int, search: Callable[[*Args], T], *args: *Args) -> T:
        try:
            async with asyncio.timeout(patience):  # after that, nobody is waiting for it
                await self.turns.acquire()
            try:
                return await self._pool.run(search, *args)
            finally:
                self.turns.release()
        except (BrokenProcessPool, TimeoutError):
            raise Busy from None


class Searches:
    def __init__(self) -> None:
        # As many on any machine: with one large search, these sizes keep a worker within 512 MB.
        quick = SearchPool(2, niceness=10, megabytes=44)
        deep = SearchPool(4, niceness=19, megabytes=30)
        idle = SearchPool(2, niceness=19, megabytes=30)
        self._pools = quick, deep, idle
        # A search can't be interrupted. So a process is always left for hints, and one for reviews.
        self._queues = {
            "hints": _Queue(quick, 2),
            "deals": _Queue(quick, 1),
            "reviews": _Queue(deep, 2),
            "verdicts": _Queue(deep, 2),
            "old losses": _Queue(deep, 1),
            "spares": _Queue(idle, 1),
            "ratings": _Queue(idle, 1),
        }
        self._answers = Shared(REMEMBERED)

    def run(self, need: Need, search: Callable[[*Args], T], *args: *Args) -> asyncio.Task[T]:
        self._check_room(need)
        return self._queues[need.queue].add(need.patience, search, *args)

    async def ask(
        self, need: Need, charge: Callable[[], None], search: Callable[[*Args], T], *args: *Args
    ) -> T:
        """Run a search, or share the answer to the same question.

        Only running one calls `charge`.
        """

        def start() -> asyncio.Task[T]:
            self._check_room(need)
            charge()
            return self.run(need, search, *args)

        try:
            async with asyncio.timeout(need.patience):
                return await self._answers.get((search, args), start)
        except TimeoutError:
            raise Busy from None

    def is_crowded(self, need: Need) -> bool:
        """Whether a question would have to queue behind other players'."""
        return self._queues[need.queue].turns.locked()

    def queue_length(self, need: Need) -> int:
        """Count the searches of this kind that are running or waiting."""
        return len(self._queues[need.queue].searches)

    def close(self) -> None:
        """Ends the processes at once. Whoever is waiting is told that the coach is busy."""
        for pool in self._pools:
            pool.close()

    def _check_room(self, need: Need) -> None:
        if self.queue_length(need) >= min(need.longest_queue, MOST_WAITING):
            raise Busy
