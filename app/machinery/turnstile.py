"""Who goes next. Moves never wait; pages and files are let in a few at a time, between them."""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count, takewhile

# Seconds added to a visitor's place in the queue. Lower goes first.
PLAYER, RETURNING, NEWCOMER = 0, 10, 20

_VISITS_AT_ONCE = 2
_CROWD = 32
# A request that has taken longer is waiting for something else, and leaves the processor free.
_BUSY_SECONDS = 0.02


def _busy(began: dict[object, float]) -> int:
    """Count the requests that began so lately that they are still using the processor."""
    since = time.monotonic() - _BUSY_SECONDS
    return sum(1 for _ in takewhile(lambda start: start > since, reversed(began.values())))


class Turnstile:
    def __init__(self) -> None:
        # When each request that is under way began, the oldest first.
        self._moves: dict[object, float] = {}
        self._visits: dict[object, float] = {}
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_crowded(self) -> bool:
        return len(self._queue) >= _CROWD

    def begin_move(self) -> object:
        """Hold visits back until `end_move` is called with the result."""
        move = object()
        self._moves[move] = time.monotonic()
        return move

    def end_move(self, move: object) -> None:
        del self._moves[move]
        # One visit for each move, or pages would starve while moves never stop.
        if self._queue and _busy(self._visits) < _busy(self._moves):
            self._let_one_in()
        self._let_in()

    @asynccontextmanager
    async def visit(self, handicap: int) -> AsyncIterator[None]:
        """Let a request in when its turn comes."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (time.monotonic() + handicap, next(self._arrivals), turn))
        self._let_in()
        try:
            await turn
            yield
        finally:
            self._visits.pop(turn, None)
            self._let_in()

    def _let_in(self) -> None:
        while self._queue and not _busy(self._moves) and _busy(self._visits) < _VISITS_AT_ONCE:
            self._let_one_in()
        if self._queue and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_BUSY_SECONDS, self._look_again)

    def _let_one_in(self) -> None:
        *_, turn = heapq.heappop(self._queue)
        if not turn.cancelled():
            self._visits[turn] = time.monotonic()
            turn.set_result(None)

    def _look_again(self) -> None:
        self._timer = None
        self._let_in()
