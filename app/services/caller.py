"""Whoever is asking for a use case, and the machinery that it may use for them."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, TypeVarTuple

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.machinery import turnstile
from app.machinery.batches import Batches
from app.machinery.dealer import Dealer
from app.machinery.limits import Limits, network_of
from app.machinery.searches import Need, Searches
from app.machinery.shared import Shared
from app.machinery.uptime import Uptime
from app.machinery.watching import Watching
from app.services.identity import find_player
from app.services.record import merge_steps, reuniting
from app.services.record.reuniting import Choice
from app.services.spanish_monte.following import Tables
from app.store.database import Database
from app.store.errors import Unavailable
from app.store.players import BeingMerged, Player
from app.store.transaction import Tx

Args = TypeVarTuple("Args")
P = ParamSpec("P")
T = TypeVar("T")

_MERGE_PATIENCE = 15  # seconds


class Machinery(Protocol):
    database: Database
    searches: Searches
    dealer: Dealer
    limits: Limits
    turnstile: turnstile.Turnstile
    dailies: Shared
    merges: Shared
    reviews: Shared
    catching_up: Shared  # with the ratings and findings that a record lacks
    holders: Batches[Player]  # by the hash of a token
    uptime: Uptime
    watching: Tables
    rounds: Watching[Any]  # of challenges


class CookiesBlocked(Illegal):
    def __init__(self) -> None:
        super().__init__(Phrase("cookies blocked"))


class StillMerging(Unavailable):
    """The caller's record is closed by a merge that has not finished in time."""


@dataclass(slots=True)
class Caller:
    machinery: Machinery
    host: str
    token: str
    is_new: bool  # the token was made for this request
    cookies_blocked: bool  # it came from one of our pages, and still had none
    # Any others that the browser holds. The first transaction chooses one, and empties this.
    other_tokens: list[str] = field(default_factory=list)

    @property
    def network(self) -> str:
        return network_of(self.host)

    @property
    def handicap(self) -> int:
        """Seconds added to this caller's place in the turnstile's queue."""
        if self.token in self.machinery.limits.admitted:
            return turnstile.PLAYER
        return turnstile.NEWCOMER if self.is_new else turnstile.RETURNING

    def read(
        self, work: Callable[Concatenate[Tx, str, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Coroutine[Any, Any, T]:
        """Run a reading transaction, and pass it this caller's token."""
        return self._run(self.machinery.database.read, work, args, kwargs)

    def read_long(
        self, work: Callable[Concatenate[Tx, str, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Coroutine[Any, Any, T]:
        return self._run(self.machinery.database.read_long, work, args, kwargs)

    def write(
        self, work: Callable[Concatenate[Tx, str, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Coroutine[Any, Any, T]:
        self.require_cookies()
        return self._run(self.machinery.database.write, work, args, kwargs)

    async def write_if_possible(
        self, work: Callable[Concatenate[Tx, str, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Stores a note that a page can do without, as on a full disk. Returns whether it could."""
        try:
            await self.write(work, *args, **kwargs)
        except Unavailable:
            return False
        return True

    async def _run(
        self, lane: Callable[..., Awaitable[T]], work: Callable[..., T], args: Any, kwargs: Any
    ) -> T:
        await self.reunite()
        return await self._after_any_merge(lane, work, *args, **kwargs)

    async def reunite(self) -> None:
        """Settles on one of the browser's tokens, and merges what was played under the others."""
        database = self.machinery.database
        while others := self.other_tokens:
            choice: Choice = await self._after_any_merge(database.read, reuniting.choose, others)
            rest = [token for token in (self.token, *others) if token != choice.token]
            self.token, self.other_tokens = choice.token, rest if choice.is_split else []
            if choice.is_split:
                try:
                    await self._after_any_merge(database.write, reuniting.gather, rest)
                except StillMerging:
                    raise
                except Unavailable:
                    return  # on a full disk, the oldest record is shown, and every token is kept

    async def _after_any_merge(
        self,
        lane: Callable[..., Awaitable[T]],
        work: Callable[..., T],
        /,
        *args: Any,
        **kwargs: Any,
    ) -> T:
        while True:
            try:
                return await lane(work, self.token, *args, **kwargs)
            except BeingMerged as merge:
                if not await self.wait_for_merge(merge.owner_id, _MERGE_PATIENCE):
                    raise StillMerging from None

    async def wait_for_merge(self, owner_id: int, seconds: float) -> bool:
        """Wait for a merge, and return whether it finished in time. If not, it goes on."""
        finishing = merge_steps.finish(self.machinery.database, self.machinery.merges, owner_id)
        try:
            await asyncio.wait_for(finishing, seconds)
        except TimeoutError:
            return False
        return True

    def require_cookies(self) -> None:
        """Refuses a request whose cookies were held back: it would miss the player's record."""
        if self.cookies_blocked:
            raise CookiesBlocked

    async def admit(self) -> None:
        """Count a new player against their network's limit. Call it before any may be created."""
        self.require_cookies()
        await self.reunite()
        limits = self.machinery.limits
        if not limits.admitted.get(self.token):
            if limits.scale and (self.is_new or not await self.read(find_player)):
                limits.new_players.spend(self.network)
            limits.admitted[self.token] = True

    async def ask(self, need: Need, search: Callable[[*Args], T], *args: *Args) -> T:
        """Get a search's answer. It counts against their allowance only if it has to be run."""
        limits = self.machinery.limits
        has_record = bool(limits.scale) and await self._has_record()
        charge = partial(limits.spend_on_search, self.network, self.token, has_record=has_record)
        return await self.machinery.searches.ask(need, charge, search, *args)

    async def _has_record(self) -> bool:
        """Whether the token is a stored player's. Anyone can make up one that is well formed."""
        known = self.machinery.limits.with_record
        if self.is_new or known.get(self.token):
            return not self.is_new
        player = await self.read(find_player)
        if player:
            known[self.token] = True
        return player is not None
