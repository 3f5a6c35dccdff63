"""Limits, set well above real play. Each worker keeps its own counts, in memory."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from app.engine.errors import Refusal
from app.services.recent import Recent

# These bound what one record can hold, so no setting lifts them.
ACTIONS_A_GAME = 2000
ENTRIES_A_TABLE = 10_000
MEMBERS_A_TABLE = 100

_STREAMS_AN_ADDRESS = 600
_STREAMS_A_WORKER = 2000
_REMEMBERED = 20_000


class TooMany(Refusal):
    def __init__(self, message: str, retry_after: int = 3600) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Allowance:
    """So many in a period. It can be spent at once, and comes back evenly."""

    def __init__(self, most: float, seconds: int, what: str) -> None:
        self._most = max(1, most) if most else 0
        self._seconds = seconds
        self._what = what
        self._balances: Recent[tuple[float, float]] = Recent(_REMEMBERED)

    def spend(self, who: str) -> None:
        if not self._most:
            return
        now, rate = time.monotonic(), self._most / self._seconds
        balance, then = self._balances.get(who) or (self._most, now)
        balance = min(self._most, balance + (now - then) * rate)
        if balance < 1:
            wait = ceil((1 - balance) / rate)
            raise TooMany(f"Too many {self._what}. Please try again in {wait} s.", wait)
        self._balances.put(who, (balance - 1, now))


class Limits:
    def __init__(self, scale: float) -> None:
        """A scale of 0 turns them off."""
        self.scale = scale
        self.new_players = Allowance(600 * scale, 3600, "new players from this network")
        self.tables = Allowance(300 * scale, 3600, "new tables from this network")
        self.searches = Allowance(240 * scale, 60, "questions for the coach")
        self.pictures = Allowance(240 * scale, 60, "pictures for this network")
        self.admitted: Recent[bool] = Recent(_REMEMBERED)  # tokens that need no second look
        self._streams: Counter[str] = Counter()

    def check_streams(self, address: str) -> None:
        if self.scale and (
            self._streams[address] >= _STREAMS_AN_ADDRESS * self.scale
            or self._streams.total() >= _STREAMS_A_WORKER * max(1, self.scale)
        ):
            raise TooMany("Too many tables are being watched. Close a tab, and try again.", 10)

    @contextmanager
    def stream(self, address: str) -> Iterator[None]:
        self._streams[address] += 1
        try:
            yield
        finally:
            self._streams[address] -= 1
            if not self._streams[address]:
                del self._streams[address]
