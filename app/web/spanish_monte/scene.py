"""A table as templates see it. It is built from the engine's view, which has no monte."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.spanish_monte import match, odds
from app.engine.spanish_monte.betting import side_winner
from app.engine.spanish_monte.bots import TEMPERAMENTS
from app.engine.spanish_monte.odds import Prospect
from app.engine.spanish_monte.pack import SIDE_BETS, card_name, side_bets, suit_name
from app.engine.spanish_monte.table import LAYOUTS, MOST_SEATS, Coup, Seat, SideBet, Table, view
from app.services.rooms import Room
from app.web.words import count


def table_path(code: str) -> str:
    return f"/spanish-monte/tables/{code}"


class SeatView(NamedTuple):
    number: int
    name: str
    seat: Seat
    note: str


@dataclass
class Scene:
    code: str
    version: int
    table: Table
    you: int | None
    names: list[str]
    seconds: int | None  # until the deadline
    removed: bool  # by the host
    refusal: str = ""
    typed_name: str = ""

    @classmethod
    def of(cls, room: Room, player_id: int | None, now: float) -> "Scene":
        table, you = view(room.table, room.seat_of(player_id))
        names = [seat.bot or room.members[seat.member - 1].name for seat in table.seats]
        deadline = room.saved.deadline
        seconds = (
            None if deadline is None or table.phase == "lobby" else max(0, ceil(deadline - now))
        )
        removed = any(
            player_id and m.player_id == player_id and m.number in table.removed
            for m in room.members
        )
        return cls(room.saved.code, room.saved.version, table, you, names, seconds, removed)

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
    def seats(self) -> list[SeatView]:
        """The banker, then the punters in order; at the end, by score."""
        table = self.table
        order = [table.banker, *table.punters] if table.coup else range(len(table.seats))
        if table.phase == "over":
            order = sorted(order, key=lambda index: -table.seats[index].score)
        return [SeatView(i, self.who(i), table.seats[i], self._note(i)) for i in order]

    @property
    def next_label(self) -> str:
        banker = match.next_banker(self.table)
        if banker is None:
            return "Final standings"
        return "Next coup" if banker == self.table.banker else "Pass the bank"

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
    def side_kinds(self) -> dict[str, str]:
        return {kind: SIDE_BETS[kind][0] for kind in side_bets(self.table.options.pack)}

    @property
    def prospects(self) -> dict[str, Prospect]:
        table = self.table
        if not table.top:
            return {}
        layouts = {f"{name.title()} layout": odds.of_layout(table, name) for name in LAYOUTS}
        sides = {text: odds.of_side_bet(table, kind) for kind, text in self.side_kinds.items()}
        return layouts | sides

    def my_change(self, coup: Coup) -> int:
        """Nothing, for a coup that a bot played before this viewer took its seat."""
        if self.you is None or not self.mine or self.mine.bot or coup.number < self.mine.first_coup:
            return 0
        return coup.changes[self.you]

    def taking(self, side: SideBet) -> Prospect:
        return odds.of_side_bet(self.table, SIDE_BETS[side.kind][1], side.against, side.stake)

    def who(self, index: int) -> str:
        return "You" if index == self.you and not self.table.seats[index].bot else self.names[index]

    def card_name(self, card: Card) -> str:
        return card_name(card, self.table.options.pack)

    def suit_name(self, suit: str) -> str:
        return suit_name(suit, self.table.options.pack)

    def suits_of(self, layout: str) -> str:
        return " or ".join(sorted(map(self.suit_name, self.table.suits(layout))))

    def side_state(self, side: SideBet) -> str:
        if side.taker is None:
            return "Not taken." if self.table.gate else "On offer."
        taken = f"{self.who(side.taker)} took it."
        if not self.table.gate:
            return taken
        winner = side_winner(side, self.table.gate)
        return f"{taken} {'Stakes returned' if winner is None else self.who(winner) + ' won'}."

    @property
    def status(self) -> str:
        table, mine = self.table, self.mine
        if table.phase == "over":
            winners = " and ".join(map(self.who, table.winners))
            return f"{winners} won the match." if winners else "The match was ended early."
        if self.removed:
            return "The host has removed you from this table. You can still watch."
        if table.phase == "lobby":
            if self.is_host:
                return "Invite your friends, then start. Bots fill up to four seats."
            return (
                "Pick a name, and sit down." if self.can_sit else "Waiting for the host to start."
            )
        if table.phase == "gate":
            return self._gate_status()
        if mine and mine.away:
            return "You are away: you sit out until you are back."
        if mine and mine.bot:
            return f"You take over from {mine.bot} after this coup."
        if not self.my_turn:
            waiting = [self.who(i) for i in table.waiting_for if table.seats[i].present]
            doing = {"cut": "cut", "odds": "set the odds", "bets": "bet"}[table.phase]
            whom = " and ".join(waiting) if len(waiting) < 3 else f"{len(waiting)} punters"
            return f"Waiting for {whom} to {doing}."
        if table.phase == "bets" and mine and mine.bet:
            return f"You have {count(mine.bet.stake, 'marker')} on the {mine.bet.layout} layout."
        return {
            "cut": "Your cut.",
            "odds": "You are the banker. What will a winning bet pay?",
            "bets": "Which layout will hold the gate's suit?",
        }[table.phase]

    @property
    def said(self) -> str:
        """The status, with the cards, for screen readers."""
        table = self.table
        if table.phase not in ("odds", "bets") or (
            self.mine and (self.mine.bet or self.mine.ready)
        ):
            return self.status
        top, bottom = (" and ".join(map(self.card_name, c)) for c in (table.top, table.bottom))
        pays = f" Bets pay {table.odds} to 1." if table.phase == "bets" else ""
        return f"Top: {top}. Bottom: {bottom}.{pays} {self.status}"

    def _gate_status(self) -> str:
        paid = self.table.history[0].paid
        layouts = {0: "Neither layout wins.", 2: "Both layouts win."}.get(len(paid))
        text = f"The {self.card_name(self.table.gate)}. {layouts or paid[0].title() + ' wins.'}"
        if change := self.my_change(self.table.history[0]):
            text += f" You {'win' if change > 0 else 'lose'} {abs(change)}."
        return text

    def _note(self, index: int) -> str:
        table, seat = self.table, self.table.seats[index]
        if seat.away:
            return "away"
        if table.phase == "bets" and index != table.banker:
            return seat.bet.layout if seat.bet else "sits out" if seat.ready else "thinking"
        if seat.bot:
            return f"{TEMPERAMENTS[seat.bot].name} bot" if table.phase == "over" else "bot"
        return "host" if seat.member == table.host and table.people > 1 else ""
