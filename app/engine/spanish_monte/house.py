"""All that happens without a person: shuffles, bots, stand-ins, the gate and the clock."""

from collections.abc import Iterator
from random import Random

from app.engine.spanish_monte import bots
from app.engine.spanish_monte.actions import act
from app.engine.spanish_monte.match import in_pack
from app.engine.spanish_monte.table import Table, view

# Who acts (None for the house), and the action.
Entry = tuple[int | None, str]

# Seconds to bet. Cutting, setting the odds and looking at the gate get half.
PACES = {"relaxed": 60, "steady": 30, "quick": 16}
_LOBBY_SECONDS = 180


class Draft:
    """A table being moved on, and the entries that this adds to its log."""

    def __init__(self, table: Table, chance: Random) -> None:
        self.table = table
        self.entries: list[Entry] = []
        self._chance = chance

    def do(self, seat: int | None, action: str) -> None:
        self.table = act(self.table, seat, action)
        self.entries.append((seat, action))

    def carry_on(self) -> None:
        """Play on until a person is needed."""
        while True:
            done = len(self.entries)
            for seat, action in self._due():
                if action:
                    self.do(seat, action)
            if len(self.entries) == done:
                return

    def time_out(self) -> None:
        table = self.table
        if table.phase == "gate":
            self.do(None, "coup")
        else:
            late = [table.seat_of(table.host)] if table.phase == "lobby" else table.waiting_for
            for seat in late:
                if seat is not None and table.held(seat):
                    self.do(seat, "ready")  # whoever has staked something is not absent
                else:
                    self.do(None, f"away {seat}")

    def _due(self) -> Iterator[tuple[int | None, str | None]]:
        """Each action is carried out before the next is chosen."""
        table = self.table
        if table.phase == "cut" and not table.monte:
            cards = in_pack(table)
            self._chance.shuffle(cards)
            yield None, f"shuffle {' '.join(cards)}"
        elif table.phase == "cut" and not table.seats[table.cutter].present:
            yield table.cutter, f"cut {self._chance.randrange(1, len(table.monte))}"
        elif table.phase == "odds" and not table.seats[table.banker].present:
            yield table.banker, bots.choose_odds(view(table, table.banker))
        elif table.phase == "bets":
            yield from self._bets()
        elif table.phase == "gate" and not table.waiting_for:
            # With everyone away, the table rests here until someone is back.
            yield None, "coup" if any(seat.present for seat in table.seats) else None

    def _bets(self) -> Iterator[tuple[int | None, str | None]]:
        seats = self.table.seats
        bot_seats = [index for index in self.table.punters if seats[index].bot]
        for index in (index for index in bot_seats if not seats[index].ready):
            if not self.table.held(index):  # what a person staked before leaving stands
                yield index, "refill" if self.table.can_refill(index) else None
                yield index, bots.choose_bet(view(self.table, index), self._chance)
                yield index, bots.choose_offer(view(self.table, index), self._chance)
            yield index, "ready"
        for index in self.table.waiting_for:
            yield index, "ready" if self.table.is_broke(index) else None
        closing = not any(seats[index].present for index in self.table.waiting_for)
        for side in self.table.side_bets:
            # People get the first chance at an offer; alone, there is nobody to wait for.
            alone = self.table.arrived == 1 and not seats[side.offerer].bot
            if side.taker is None and (closing or alone):
                willing = [
                    index
                    for index in bot_seats
                    if index != side.offerer
                    and not seats[index].kept_for
                    and bots.would_take(view(self.table, index), side)
                ]
                if willing:
                    yield self._chance.choice(willing), f"accept {side.offerer}"
        yield None, "gate" if closing else None


def seconds_allowed(table: Table) -> int | None:
    """None when no clock runs: alone, after the match, or with nobody here to be kept waiting."""
    if table.arrived < 2 or table.phase == "over" or not any(s.present for s in table.seats):
        return None
    if table.phase == "lobby":
        return _LOBBY_SECONDS
    return PACES[table.options.pace] // (1 if table.phase == "bets" else 2)
