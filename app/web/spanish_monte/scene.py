"""A table as templates see it. It is built from the engine's view, which has no monte."""

from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from app.engine.cards import Card
from app.engine.phrases import Phrase
from app.engine.spanish_monte import claims, match, odds, seating, standings
from app.engine.spanish_monte.odds import Prospect
from app.engine.spanish_monte.pack import SIDE_BETS, card_name, side_bets, suit_name
from app.engine.spanish_monte.table import LAYOUTS, MOST_SEATS, Claim, Seat, SideBet, Table, view
from app.services import preferences
from app.services.spanish_monte.rooms import Room, Visit
from app.store.tables import Member
from app.web.spanish_monte.heap import Heap, heap

_USUAL_STAKES = (1, 2, 5, 10)


def table_path(code: str) -> str:
    return f"/spanish-monte/tables/{code}"


def seconds_left(room: Room, now: float) -> int | None:
    if room.saved.deadline is None or room.table.phase == "lobby":
        return None
    return max(0, ceil(room.saved.deadline - now))


@dataclass
class Scene:
    code: str
    version: int
    table: Table
    you: int | None
    player_id: int | None
    members: list[Member]
    seconds: int | None  # until the deadline
    removed: bool  # by the host
    kept_seat: int | None  # the one that this viewer left
    rematch: str | None  # the next table's path
    wants_lesson: bool
    tips_seen: str  # the role in which they have had them
    refusal: Phrase | None = None
    typed: dict[str, str] = field(default_factory=dict)  # the form that was refused
    asked_panel: str = ""  # without a script, the server opens it

    @classmethod
    def of(cls, visit: Visit, now: float) -> "Scene":
        saved = visit.room.saved
        table, you = view(visit.room.table, visit.seat)
        return cls(
            code=saved.code,
            version=saved.version,
            table=table,
            you=you,
            player_id=visit.player_id,
            members=visit.room.members,
            seconds=seconds_left(visit.room, now),
            removed=visit.was_removed,
            kept_seat=visit.kept_seat if you is None else None,
            rematch=table_path(saved.rematch) if saved.rematch and not visit.was_removed else None,
            wants_lesson=preferences.of(visit.player).lesson,
            tips_seen=preferences.of(visit.player).tips_seen,
        )

    @property
    def path(self) -> str:
        return table_path(self.code)

    @property
    def mine(self) -> Seat | None:
        return None if self.you is None else self.table.seats[self.you]

    @property
    def is_host(self) -> bool:
        return self.mine is not None and self.mine.member == self.table.host

    @property
    def my_turn(self) -> bool:
        return self.you in self.table.waiting_for and bool(self.mine and self.mine.present)

    def is_you(self, index: int) -> bool:
        return index == self.you and not self.table.seats[index].bot

    def is_yours(self, member: int) -> bool:
        """Whether a member is this viewer. After a merge, more than one may be."""
        return (
            bool(member and self.player_id) and self.members[member - 1].player_id == self.player_id
        )

    @property
    def is_outside(self) -> bool:
        """Whether this viewer has no seat, but is free to ask for one."""
        return self.you is None and not self.removed and self.table.phase != "over"

    @property
    def seat_on_offer(self) -> int | None:
        return seating.seat_on_offer(self.table)

    @property
    def can_sit(self) -> bool:
        has_a_new_seat = self.table.phase == "lobby" and len(self.table.seats) < MOST_SEATS
        return self.is_outside and (has_a_new_seat or self.seat_on_offer is not None)

    @property
    def can_react(self) -> bool:
        return self.mine is not None and len(self.members) > 1

    @property
    def claimable(self) -> list[int]:
        """The members whose seats this viewer could say are theirs."""
        return [
            member.number
            for member in (self.members if self.is_outside else ())
            if member.player_id not in (None, self.player_id)
            and claims.can_be_claimed(self.table, member.number)
        ]

    @cached_property
    def to_answer(self) -> dict[int, Claim]:
        return {
            number: claim
            for number, claim in claims.waiting(self.table).items()
            if self.you is not None and claims.may_answer(self.table, self.you, claim)
        }

    @cached_property
    def panels(self) -> set[str]:
        """The ids of the panels that this viewer has."""
        table, seated = self.table, self.mine is not None and self.table.phase != "over"
        wanted = {
            "side-bets": table.phase not in ("lobby", "over"),
            "take-seat": self.can_sit and table.phase != "lobby",
            "my-seat": self.claimable,
            "requests": self.to_answer,
            "ask-leave": seated,
            "ask-end": seated and self.is_host,
            "ask-remove": seated and self.is_host and table.people > 1,
        }
        return {"odds", "log", "menu"} | {panel for panel, has in wanted.items() if has}

    @property
    def open_panel(self) -> str:
        return self.asked_panel if self.asked_panel in self.panels else ""

    @property
    def refresh_seconds(self) -> int | None:
        """When a page without scripts reloads itself. None while it is being read or filled in."""
        phase = self.table.phase
        if self.open_panel or self.rematch:
            return None
        if self.my_turn:
            return None if self.seconds is None else self.seconds + 1
        if phase == "over":
            return None if self.mine and self.table.people == 1 else 10
        if phase == "lobby" and self.can_sit:
            return 60
        return 8 if self.refusal or (phase == "lobby" and self.is_host) else 3

    @property
    def next_banker(self) -> int | None:
        return match.next_banker(self.table)

    @property
    def last_coup(self) -> int:
        return standings.last_coup(self.table)

    @cached_property
    def largest_stakes(self) -> dict[str, int]:
        """For each layout, the most that this viewer has, and that the bank can cover."""
        purse = self.mine.purse if self.mine else 0
        return {layout: min(purse, self.table.cover(layout)) for layout in LAYOUTS}

    @property
    def usual_stakes(self) -> list[int]:
        """The stakes that take one tap. Each fits every layout that can still be backed."""
        most = min(filter(None, self.largest_stakes.values()), default=0)
        return sorted({min(stake, most) for stake in _USUAL_STAKES})

    @property
    def refill_costs_turn(self) -> bool:
        """Whether a refill would empty this viewer's bank before their turn as the banker."""
        if self.you not in match.bankers_to_come(self.table):
            return False
        return self.table.refill_of(self.you) == self.table.seats[self.you].bank

    @property
    def open_offers(self) -> list[SideBet]:
        """The side bets that this viewer could take."""
        if self.table.phase != "bets" or not (self.mine and self.mine.present):
            return []
        offers = () if self.you == self.table.banker else self.table.side_bets
        untaken = (side for side in offers if side.taker is None and side.offerer != self.you)
        return [side for side in untaken if side.against <= self.mine.purse]

    @property
    def side_kinds(self) -> list[str]:
        return side_bets(self.table.options.pack)

    def heap(self, markers: int) -> Heap:
        return heap(markers, standings.opening_score(self.table))

    def of_layout(self, layout: str) -> Prospect:
        return odds.of_layout(self.table, layout)

    def of_side_bet(self, kind: str) -> Prospect:
        return odds.of_side_bet(self.table, kind)

    def opposite(self, side: SideBet) -> str:
        return SIDE_BETS[side.kind][1]

    def taking(self, side: SideBet) -> Prospect:
        return odds.of_side_bet(self.table, self.opposite(side), side.against, side.stake)

    def card_name(self, card: Card) -> Phrase:
        return card_name(card, self.table.options.pack)

    def suit_name(self, suit: str) -> Phrase:
        return suit_name(suit, self.table.options.pack)
