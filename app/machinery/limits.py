"""Limits, set well above real play. Each worker keeps its own counts, in memory."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from typing import Literal

from cachetools import LRUCache

from app.engine.errors import Refusal
from app.engine.phrases import Phrase

# These bound what one record can hold, so no setting lifts them.
ACTIONS_A_GAME = 2000
GAMES_A_DEAL = 20  # the one that counts, and those kept as practice
ENTRIES_A_TABLE = 10_000
MEMBERS_A_TABLE = 100
PLAYERS_A_CHALLENGE = 500
ROUNDS_A_CHALLENGE = 365
PLAYERS_A_DEVICE = 40  # who take turns. Each is a cookie, and a proxy limits their size.

_STREAMS_A_NETWORK = 1200
_STREAMS_A_WORKER = 2000
_REMEMBERED = 20_000


def network_of(host: str) -> str:
    """Return what an address's limits are counted by: itself, or for IPv6 its household's /64."""
    try:
        parsed = ip_address(host)
    except ValueError:
        return host
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return host


class TooMany(Refusal):
    def __init__(self, reason: Phrase, retry_after: int) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Allowance:
    """A rate limit: `most` uses in `seconds`. It can be spent at once, and comes back evenly."""

    def __init__(self, most: float, seconds: int, refusal_code: str) -> None:
        self._most = max(1, most) if most else 0
        self._seconds = seconds
        self._refusal_code = refusal_code
        self._balances: LRUCache[str, tuple[float, float]] = LRUCache(_REMEMBERED)

    def spend(self, whose: str) -> None:
        """Take one use from a player's or a network's balance, or raise `TooMany`."""
        if not self._most:
            return
        now, interval = time.monotonic(), self._seconds / self._most
        balance, then = self._balances.get(whose) or (self._most, now)
        balance = min(self._most, balance + (now - then) / interval)
        if balance < 1:
            wait = ceil((1 - balance) * interval)
            raise TooMany(Phrase(self._refusal_code, seconds=wait), wait)
        self._balances[whose] = (balance - 1, now)

    def give_back(self, whose: str) -> None:
        if whose in self._balances:
            balance, then = self._balances[whose]
            self._balances[whose] = (balance + 1, then)


class Limits:
    def __init__(self, scale: float) -> None:
        """Multiply every limit by `scale`; 0 turns them off. A network has room for 300 pupils."""
        self.scale = scale
        self.new_players = Allowance(1200 * scale, 600, "too many players")
        self.pictures = Allowance(600 * scale, 60, "too many pictures")
        self._of_network = {
            "tables": Allowance(1500 * scale, 300, "too many tables"),
            "challenges": Allowance(1500 * scale, 300, "too many challenges"),
            "searches": Allowance(1200 * scale, 60, "too many searches"),
            "spares": Allowance(1500 * scale, 60, "too many searches"),
        }
        # So that one pupil can't use up the school's.
        self._of_player = {
            "tables": Allowance(100 * scale, 300, "too many tables"),
            "challenges": Allowance(100 * scale, 300, "too many challenges"),
            "searches": Allowance(240 * scale, 60, "too many searches"),
            "spares": Allowance(60 * scale, 60, "too many searches"),
        }
        # Wrong short codes. Guesses with no cookie can't use up those of a school's browsers.
        self._codes_of_player = Allowance(10 * scale, 120, "too many wrong codes")
        self._codes_of_network = Allowance(1500 * scale, 600, "too many wrong codes")
        self._codes_with_no_cookie = Allowance(300 * scale, 600, "too many wrong codes")
        # The short codes that each network has been shown, or has typed rightly.
        self.known_codes: LRUCache[tuple[str, str], bool] = LRUCache(_REMEMBERED)
        # Tokens that may store a player without being counted as new; and those that have one.
        self.admitted: LRUCache[str, bool] = LRUCache(_REMEMBERED)
        self.with_record: LRUCache[str, bool] = LRUCache(_REMEMBERED)
        self._streams: Counter[str] = Counter()

    def spend_on_search(self, network: str, token: str, *, has_record: bool) -> None:
        if has_record:
            self._of_player["searches"].spend(token)
        else:
            self.spend_on("searches", network, token)

    def spend_on(
        self, what: Literal["tables", "challenges", "searches", "spares"], network: str, token: str
    ) -> None:
        """Take one use from both a player's allowance and their network's."""
        self._of_player[what].spend(token)
        try:
            self._of_network[what].spend(network)
        except TooMany:
            self._of_player[what].give_back(token)
            raise

    @contextmanager
    def try_at_a_code(self, code: str, network: str, token: str | None) -> Iterator[None]:
        """Allow one try at a short code, or raise `TooMany`. It counts only if the block raises.

        A right code is refused like any other, or a guesser could ignore the refusals. But one that
        the network knows already is spared the network's limit, so no guesser can shut a class out.
        """
        charges = [(self._codes_of_player, token)] if token else []
        if (network, code) not in self.known_codes:
            charges.append(
                (self._codes_of_network if token else self._codes_with_no_cookie, network)
            )
        for allowance, whose in charges:
            allowance.spend(whose)
        yield
        self.known_codes[network, code] = True
        for allowance, whose in charges:
            allowance.give_back(whose)

    def check_streams(self, network: str) -> None:
        if self.scale and (
            self._streams[network] >= max(1, int(_STREAMS_A_NETWORK * self.scale))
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
