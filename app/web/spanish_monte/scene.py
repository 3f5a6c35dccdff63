"""A table as templates see it. It is built from the engine's view, which has no monte."""

from dataclasses import dataclass
from math import ceil

from app.engine.cards import Card
from app.engine.spanish_monte import match, odds
from app.engine.spanish_monte.odds import Prospect
from app.engine.spanish_monte.pack import SIDE_BETS, card_name, side_bets, suit_name
from app.engine.spanish_monte.table import MOST_SEATS, Coup, Seat, SideBet, Table, view
from app.services.spanish_monte.rooms import Room
from app.store.tables import Member


def table_path(code: str) -> str:
    return f"/spanish-monte/tables/{code}"


@dataclass
class Scene:
    code: str
    version: int
    table: Table
    you: int | None
    members: list[Member]
    seconds: int | None  # until the deadline
    removed: bool  # by the host
    refusal: str = ""  # a Phrase
    typed_name: str = ""

    @classmethod
    def of(cls, room: Room, player_id: int | None, now: float) -> "Scene":
        table, you = view(room.table, room.seat_of(player_id))
        deadline = room.saved.deadline
        seconds = (
            None if deadline is None or table.phase == "lobby" else max(0, ceil(deadline - now))
        )
        removed = any(
            player_id and m.player_id == player_id and m.number in table.removed
            for m in room.members
        )
        return cls(room.saved.code, room.saved.version, table, you, room.members, seconds, removed)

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

    @property
    def can_sit(self) -> bool:
        has_room = self.table.phase != "over" and self.table.people < MOST_SEATS
        return has_room and self.you is None and not self.removed

    @property
    def seat_order(self) -> list[int]:
        """The banker, then the punters in order; at the end, by score."""
        table = self.table
        order = [table.banker, *table.punters] if table.coup else list(range(len(table.seats)))
        if table.phase == "over":
            order.sort(key=lambda index: -table.seats[index].score)
        return order

    @property
    def next_banker(self) -> int | None:
        return match.next_banker(self.table)

    @property
    def pack_size(self) -> int:
        return len(match.in_pack(self.table))

    @property
    def open_offers(self) -> list[SideBet]:
        """The side bets that this viewer could take."""
        if self.table.phase != "bets" or self.you in (None, self.table.banker):
            return []
        return [s for s in self.table.side_bets if s.taker is None and s.offerer != self.you]

    @property
    def side_kinds(self) -> list[str]:
        return side_bets(self.table.options.pack)

    def of_layout(self, layout: str) -> Prospect:
        return odds.of_layout(self.table, layout)

    def of_side_bet(self, kind: str) -> Prospect:
        return odds.of_side_bet(self.table, kind)

    def my_change(self, coup: Coup) -> int:
        """Nothing, for a coup that a bot played before this viewer took its seat."""
        if self.you is None or not self.mine or self.mine.bot or coup.number < self.mine.first_coup:
            return 0
        return coup.changes[self.you]

    def taking(self, side: SideBet) -> Prospect:
        return odds.of_side_bet(self.table, SIDE_BETS[side.kind][1], side.against, side.stake)

    def is_you(self, index: int) -> bool:
        return index == self.you and not self.table.seats[index].bot

    def card_name(self, card: Card) -> str:
        return card_name(card, self.table.options.pack)

    def suit_name(self, suit: str) -> str:
        return suit_name(suit, self.table.options.pack)
