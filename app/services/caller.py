"""Whoever is asking for a use case, and the machinery that it may use for them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.machinery.dealer import Dealer
from app.machinery.limits import Limits, network_of
from app.machinery.searches import Searches
from app.machinery.uptime import Uptime
from app.machinery.watching import Watching
from app.services.identity import find_player
from app.services.spanish_monte.rooms import Room
from app.store.database import Database
from app.store.transaction import Tx

P = ParamSpec("P")
T = TypeVar("T")


class Machinery(Protocol):
    database: Database
    searches: Searches
    dealer: Dealer
    limits: Limits
    uptime: Uptime
    watching: Watching[Room]


class CookiesBlocked(Illegal):
    def __init__(self) -> None:
        super().__init__(Phrase("cookies blocked"))


@dataclass(slots=True)
class Caller:
    machinery: Machinery
    host: str
    token: str
    is_new: bool  # the token was made for this request
    cookies_blocked: bool

    @property
    def network(self) -> str:
        return network_of(self.host)

    async def read(
        self, work: Callable[Concatenate[Tx, str, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A transaction, with this caller's token."""
        return await self.machinery.database.read(work, self.token, *args, **kwargs)

    async def write(
        self, work: Callable[Concatenate[Tx, str, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.machinery.database.write(work, self.token, *args, **kwargs)

    async def admit(self) -> None:
        """Before anything that may create a player."""
        if self.cookies_blocked:
            raise CookiesBlocked  # what was stored could never be found again
        limits = self.machinery.limits
        if limits.scale and not limits.admitted.get(self.token):
            if self.is_new or not await self.read(find_player):
                limits.new_players.spend(self.network)
            limits.admitted[self.token] = True

    def searches(self, *, counted: bool = True) -> Searches:
        """The search processes, for one question. It is `counted` against their allowance."""
        if counted:
            self.machinery.limits.searches.spend(self.network if self.is_new else self.token)
        return self.machinery.searches
