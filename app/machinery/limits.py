"""Limits, set well above real play. Each worker keeps its own counts, in memory."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from cachetools import LRUCache

from app.engine.errors import Refusal
from app.engine.phrases import Phrase

# These bound what one record can hold, so no setting lifts them.
ACTIONS_A_GAME = 2000
ENTRIES_A_TABLE = 10_000
MEMBERS_A_TABLE = 100
PLAYERS_A_CHALLENGE = 500
ROUNDS_A_CHALLENGE = 365

_STREAMS_A_NETWORK = 600
_STREAMS_A_WORKER = 2000
_REMEMBERED = 20_000


def network_of(host: str) -> str:
    """What limits are counted by: one IPv6 household has a whole /64 to pick addresses from."""
    try:
        parsed = ip_address(host)
    except ValueError:
        return host
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return host


class TooMany(Refusal):
    def __init__(self, reason: str, retry_after: int = 3600) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Allowance:
    """So many in a period. It can be spent at once, and comes back evenly."""

    def __init__(self, most: float, seconds: int, refusal: str) -> None:
        self._most = max(1, most) if most else 0
        self._seconds = seconds
        self._refusal = refusal  # the code of its Phrase
        self._balances: LRUCache[str, tuple[float, float]] = LRUCache(_REMEMBERED)

    def spend(self, who: str) -> None:
        if not self._most:
            return
        now, rate = time.monotonic(), self._most / self._seconds
        balance, then = self._balances.get(who) or (self._most, now)
        balance = min(self._most, balance + (now - then) * rate)
        if balance < 1:
            wait = ceil((1 - balance) / rate)
            raise TooMany(Phrase(self._refusal, seconds=wait), wait)
        self._balances[who] = (balance - 1, now)


class Limits:
    def __init__(self, scale: float) -> None:
        """A scale of 0 turns them off."""
        self.scale = scale
        self.new_players = Allowance(600 * scale, 3600, "too many players")
        self.tables = Allowance(300 * scale, 3600, "too many tables")
        self.challenges = Allowance(600 * scale, 3600, "too many challenges")
        self.searches = Allowance(240 * scale, 60, "too many searches")
        self.pictures = Allowance(240 * scale, 60, "too many pictures")
        # Tokens that need no second look.
        self.admitted: LRUCache[str, bool] = LRUCache(_REMEMBERED)
        self._streams: Counter[str] = Counter()

    def check_streams(self, network: str) -> None:
        if self.scale and (
            self._streams[network] >= _STREAMS_A_NETWORK * self.scale
            or self._streams.total() >= _STREAMS_A_WORKER * max(1, self.scale)
        ):
            raise TooMany(Phrase("too many streams"), 10)

    @contextmanager
    def stream(self, network: str) -> Iterator[None]:
        self._streams[network] += 1
        try:
            yield
        finally:
            self._streams[network] -= 1
            if not self._streams[network]:
                del self._streams[network]
