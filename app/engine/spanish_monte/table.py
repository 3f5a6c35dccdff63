"""The state of a table, and what can be read from it.

Seats are numbered counter-clockwise: a seat's right is the next number, its left the one before.
"""

from typing import Any, Literal, NamedTuple

from app.engine.cards import SUITS, Card

FEWEST_SEATS = 4
MOST_SEATS = 9
PURSES = range(12, 21)
COUPS_A_BANKER = 6
LAYOUTS = ("top", "bottom")
# A bot's name is its temperament; see bots.py.
BOTS = ("Owl", "Bull", "Fox", "Magpie", "Heron", "Boar", "Lynx", "Hare", "Wren")

Phase = Literal["lobby", "cut", "odds", "bets", "gate", "over"]


class Options(NamedTuple):
    pack: str = "spanish"
    purse: int = 20
    pace: str = "steady"
    match: str = "short"


class Bet(NamedTuple):
    layout: str
    stake: int


class SideBet(NamedTuple):
    offerer: int
    kind: str
    stake: int
    against: int  # the taker's stake
    taker: int | None = None


class Reaction(NamedTuple):
    kind: str
    coup: int
    number: int  # among its seat's reactions in that coup, from 1


class Claim(NamedTuple):
    """A request for a member's seat, from another browser. The ids mean nothing to the rules."""

    member: int
    asker: int
    holder: int
    state: Literal["waiting", "allowed", "refused", "dropped"] = "waiting"


class Seat(NamedTuple):
    member: int = 0  # the person's number at this table; 0 for a bot's seat
    bot: str = ""  # who plays it: set for a bot's seat, and until a person takes it over
    purse: int = 0
    bank: int = 0
    away: bool = False
    bet: Bet | None = None
    ready: bool = False  # done betting or, after the gate, done looking
    change: int = 0  # markers won or lost in the latest coup
    coups_won: int = 0
    start: int = 0  # the score when its present holder began
    first_coup: int = 0  # theirs
    kept_for: int = 0  # the member who left it, and may come back to it
    expected: bool = False  # held in a rematch for someone who has yet to arrive; so also away
    reaction: Reaction | None = None  # the latest

    @property
    def score(self) -> int:
        return self.purse + self.bank

    @property
    def present(self) -> bool:
        return not self.bot and not self.away


class Coup(NamedTuple):
    """A finished coup, for the table's log."""

    number: int
    gate: Card
    paid: tuple[str, ...]  # the layouts that won
    changes: tuple[int, ...]  # by seat
    banker: int = 0
    odds: int = 1
    bets: tuple[Bet | None, ...] = ()  # by seat
    side_bets: tuple[SideBet, ...] = ()
    bots: tuple[str, ...] = ()  # by seat, if one played it


class Parting(NamedTuple):
    """A person who left, or was removed, with markers at stake."""

    member: int
    seat: int
    coup: int


class Table(NamedTuple):
    options: Options
    seats: tuple[Seat, ...] = ()
    phase: Phase = "lobby"
    host: int = 0  # a member
    removed: frozenset[int] = frozenset()
    banker: int = 0
    bankers: tuple[int, ...] = ()  # the seats that have banked, the present one too
    coup: int = 0  # from 1, through the whole match
    monte: tuple[Card, ...] = ()  # face down, top card first
    top: tuple[Card, ...] = ()
    bottom: tuple[Card, ...] = ()
    gate: Card = ""
    discards: tuple[Card, ...] = ()  # the earlier gates of this banker
    odds: int = 1
    side_bets: tuple[SideBet, ...] = ()
    history: tuple[Coup, ...] = ()
    called_off: bool = False
    claims: tuple[Claim, ...] = ()  # numbered from 1
    again: tuple[int, ...] = ()  # the members who have asked for a rematch
    partings: tuple[Parting, ...] = ()

    def with_seat(self, index: int, **changes: Any) -> "Table":
        seat = self.seats[index]._replace(**changes)
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def seat_of(self, member: int | None) -> int | None:
        return next(
            (i for i, seat in enumerate(self.seats) if member and seat.member == member), None
        )

    def kept_seat(self, member: int) -> int | None:
        """The seat that a member left, unless someone else has taken it."""
        kept = (
            i for i, seat in enumerate(self.seats) if not seat.member and seat.kept_for == member
        )
        return next(kept, None)

    def left_of(self, index: int) -> int:
        return (index - 1) % len(self.seats)

    def role_of(self, index: int) -> str:
        return "banker" if index == self.banker else "punter"

    @property
    def cutter(self) -> int:
        return self.left_of(self.banker)

    @property
    def punters(self) -> list[int]:
        """In order, from the banker's right."""
        return [(self.banker + step) % len(self.seats) for step in range(1, len(self.seats))]

    @property
    def people(self) -> int:
        return sum(seat.member > 0 for seat in self.seats)

    @property
    def arrived(self) -> int:
        """The people, less those whose seats are only held."""
        return sum(seat.member > 0 and not seat.expected for seat in self.seats)

    @property
    def coups_to_come(self) -> int:
        """With this banker, after the present one, if the bank lasts."""
        return COUPS_A_BANKER - len(self.discards) - 1

    @property
    def waiting_for(self) -> list[int]:
        if self.phase in ("cut", "odds"):
            return [self.cutter if self.phase == "cut" else self.banker]
        if self.phase == "bets":
            return [i for i in self.punters if not self.seats[i].ready]
        if self.phase == "gate":
            return [i for i, seat in enumerate(self.seats) if seat.present and not seat.ready]
        return []

    @property
    def winners(self) -> list[int]:
        if self.phase != "over" or self.called_off:
            return []
        played = {i: seat.score for i, seat in enumerate(self.seats) if not seat.expected}
        best = max(played.values())
        return [i for i, score in played.items() if score == best]

    def suits(self, layout: str) -> set[str]:
        return {card[1] for card in (self.top if layout == "top" else self.bottom)}

    def payout(self, bet: Bet | None, suit: str) -> int:
        """What the bank pays on a bet if the gate has that suit; negative if it rakes."""
        if bet is None:
            return 0
        return bet.stake * self.odds if suit in self.suits(bet.layout) else -bet.stake

    def cover(self, layout: str) -> int:
        """The largest further stake on a layout that the bank could pay, whatever the gate."""
        worst = max(
            sum(self.payout(seat.bet, suit) for seat in self.seats)
            for suit in SUITS
            if suit in self.suits(layout)
        )
        return (self.seats[self.banker].bank - worst) // self.odds

    def held(self, index: int) -> int:
        """A seat's markers that are at stake until the gate."""
        if self.phase != "bets":
            return 0
        bet = self.seats[index].bet
        return (bet.stake if bet else 0) + sum(
            side.stake if side.offerer == index else side.against
            for side in self.side_bets
            if index in (side.offerer, side.taker)
        )

    def can_refill(self, index: int) -> bool:
        seat = self.seats[index]
        return index != self.banker and not seat.purse and not self.held(index) and seat.bank > 0

    def refill_of(self, index: int) -> int:
        """The markers that a refill would move from that seat's bank to its purse."""
        return min(self.options.purse, self.seats[index].bank) if self.can_refill(index) else 0

    def most_to_win(self, offerer: int) -> int:
        """The most that any other punter could put up against that seat's side bet."""
        others = (index for index in self.punters if index != offerer)
        return max(self.seats[index].purse or self.refill_of(index) for index in others)

    def is_broke(self, index: int) -> bool:
        return not self.seats[index].score and not self.held(index)


class View(NamedTuple):
    """What one seat (or a watcher, with no seat) may see: all but the monte."""

    table: Table
    you: int | None


def view(table: Table, seat: int | None) -> View:
    return View(table._replace(monte=()), seat)
