"""New deals. A few of each kind are kept ready, so that asking for one needs no search."""

import asyncio
import secrets
from collections import defaultdict, deque
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from app.engine.solitaire import Solitaire
from app.machinery.searches import DEAL, SPARES, Busy, Searches
from app.solver import levels
from app.solver.answers import Verdict

_READY = 8
_DEALS_A_SEARCH = 4
_CANDIDATES = 400
_LUCKY_TRIES = 1000
_HANDED_OUT_KEPT = 64
_PATIENCE = 6  # seconds, for a deal of one grade
_WAITS = 3  # of that length, if there is no second-hand one either

Kind = tuple[Solitaire, str]


class _Found(NamedTuple):
    deal: int
    grade: str
    given_to: set[int]  # the hashes of their tokens


class _Stock:
    """The deals of one game and level: those that are ready, and those lately handed out."""

    def __init__(self) -> None:
        self.ready: asyncio.Queue[_Found] = asyncio.Queue()
        self.handed_out: deque[_Found] = deque(maxlen=_HANDED_OUT_KEPT)
        self.restocking: asyncio.Task[None] | None = None

    def second_hand(self, token: str) -> _Found | None:
        unseen = [found for found in self.handed_out if hash(token) not in found.given_to]
        return secrets.choice(unseen) if unseen else None


def _short_number() -> int:
    return 100_000 + secrets.randbelow(10**9 - 100_000)


def any_deal(rules: Solitaire) -> int:
    """Pick a random deal that has a first move, winnable or not."""
    while not rules.legal_moves(rules.deal(deal := _short_number())):
        pass
    return deal


def _lucky_deal(rules: Solitaire) -> _Found:
    """A deal that a quick game wins; or, in a game too hard for that, one with no level."""
    for _ in range(_LUCKY_TRIES):
        if levels.is_won_at_once(rules, deal := _short_number()):
            return _Found(deal, "winnable", set())
    return _Found(any_deal(rules), "", set())


class Dealer:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._stocks: defaultdict[Kind, _Stock] = defaultdict(_Stock)
        self._turn = asyncio.Lock()  # so that a daily or a puzzle is behind one restocking at most
        # Of the deals that were lately handed out or opened.
        self.levels: LRUCache[tuple[Solitaire, int], str] = LRUCache(4096)
        self.verdicts: LRUCache[tuple[Solitaire, int], Verdict] = LRUCache(4096)

    async def deal(
        self, rules: Solitaire, level: str, token: str, *, in_a_crowd: bool = False
    ) -> int:
        """Hand out a fresh deal of this level; else one that others have had; else any winnable."""
        if level == "any":
            return any_deal(rules)
        level = level if rules.has_levels else "winnable"
        stock, found = self._stocks[rules, level], None
        if not stock.ready.empty():
            found = stock.ready.get_nowait()
        self.restock(rules, level)
        if not found and in_a_crowd:
            found = stock.second_hand(token)
        for _ in range(_WAITS if level in levels.GRADES else 0):
            if not found:
                with suppress(TimeoutError):
                    found = await asyncio.wait_for(stock.ready.get(), _PATIENCE)
                self.restock(rules, level)
                found = found or stock.second_hand(token)
        found = found or await asyncio.to_thread(_lucky_deal, rules)
        if not found.given_to and (found.grade == level or level not in levels.GRADES):
            stock.handed_out.append(found)
        found.given_to.add(hash(token))
        self.levels.setdefault((rules, found.deal), found.grade)
        return found.deal

    async def spares(self, rules: Solitaire, level: str, most: int) -> dict[int, str]:
        """Find deals that nobody has had, with their grades. The ready ones are left alone."""
        if level == "any":
            return {any_deal(rules): "" for _ in range(most)}
        level = level if rules.has_levels else "winnable"
        candidates = [_short_number() for _ in range(_CANDIDATES)]
        found = await self._searches.run(SPARES, levels.pick_deals, rules, level, candidates, most)
        self.levels.update({(rules, deal): grade for deal, grade in found.items()})
        return found

    def can_deal_soon(self, rules: Solitaire, level: str, *, in_a_crowd: bool) -> bool:
        """Whether `deal` has one at hand, or would wait for one search at most. It restocks."""
        stock = self._stocks[rules, level]
        is_first_to_ask = stock.restocking is None and not in_a_crowd
        self.restock(rules, level)
        return is_first_to_ask or not stock.ready.empty() or (in_a_crowd and bool(stock.handed_out))

    def restock(self, rules: Solitaire, level: str) -> asyncio.Task[None]:
        stock = self._stocks[rules, level]
        if stock.restocking is None or stock.restocking.done():
            stock.restocking = asyncio.create_task(self._fill(stock, (rules, level)))
        return stock.restocking

    def close(self) -> None:
        for stock in self._stocks.values():
            if stock.restocking:
                stock.restocking.cancel()

    async def _fill(self, stock: _Stock, kind: Kind) -> None:
        with suppress(Busy, OSError):
            most = 1 if stock.ready.empty() else _DEALS_A_SEARCH  # someone may be waiting for it
            while (missing := _READY - stock.ready.qsize()) > 0:
                candidates = [_short_number() for _ in range(_CANDIDATES)]
                search = levels.pick_deals
                async with self._turn:
                    found = await self._searches.run(
                        DEAL, search, *kind, candidates, min(most, missing)
                    )
                most = _DEALS_A_SEARCH
                if not found:
                    return  # a game of someone's own may have no such deals
                for deal, grade in found.items():
                    stock.ready.put_nowait(_Found(deal, grade, set()))
