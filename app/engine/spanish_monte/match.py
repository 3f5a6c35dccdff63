"""The course of a match: starting, cutting, and passing the bank."""

from app.engine.cards import Card
from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte import betting, seating
from app.engine.spanish_monte.pack import PACK
from app.engine.spanish_monte.table import FEWEST_SEATS, Table

# The seat to the right of the first arrival, who therefore cuts first and banks second.
_FIRST_BANKER = 1
_BANKERS_IN_A_SHORT_MATCH = 2


def in_pack(table: Table) -> list[Card]:
    return [card for card in PACK if card not in table.discards]


def start(table: Table) -> Table:
    while len(table.seats) < FEWEST_SEATS:
        table = seating.add_bot(table)
    purse = table.options.purse
    bank = purse * (len(table.seats) - 1)
    seats = tuple(seat._replace(purse=purse, bank=bank, start=purse + bank) for seat in table.seats)
    return _begin_coup(table._replace(seats=seats, banker=_FIRST_BANKER, bankers=(_FIRST_BANKER,)))


def cut(table: Table, at: int) -> Table:
    if not 0 < at < len(table.monte):
        raise Illegal(Phrase("cut range", most=len(table.monte) - 1))
    pack = table.monte[at:] + table.monte[:at]
    return table._replace(phase="odds", bottom=pack[-2:], top=pack[:2], monte=pack[2:-2])


def bankers_to_come(table: Table) -> list[int]:
    """In order. A seat with an empty bank misses its turn."""
    seats, seat = [], table.left_of(table.banker)
    while seat != _FIRST_BANKER:
        if table.seats[seat].bank:
            seats.append(seat)
        seat = table.left_of(seat)
    if table.options.match == "short":
        return seats[: _BANKERS_IN_A_SHORT_MATCH - len(table.bankers)]
    return seats


def next_banker(table: Table) -> int | None:
    """After a gate: who banks the next coup, or None if the match ends here."""
    if table.coups_to_come and table.seats[table.banker].bank:
        return table.banker
    return next(iter(bankers_to_come(table)), None)


def next_coup(table: Table) -> Table:
    banker = next_banker(table)
    if banker is None:
        return _cleared(table)._replace(phase="over")
    if banker == table.banker:
        return _begin_coup(table._replace(discards=(*table.discards, table.gate)))
    return _begin_coup(table._replace(banker=banker, bankers=(*table.bankers, banker), discards=()))


def call_off(table: Table) -> Table:
    return _cleared(betting.return_stakes(table))._replace(phase="over", called_off=True)


def _cleared(table: Table) -> Table:
    seats = tuple(seat._replace(bet=None, ready=False, change=0) for seat in table.seats)
    return table._replace(seats=seats, monte=(), top=(), bottom=(), gate="", odds=1, side_bets=())


def _begin_coup(table: Table) -> Table:
    return _cleared(table)._replace(phase="cut", coup=table.coup + 1)
