"""Stakes, side bets, and paying them at the gate."""

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte.pack import SIDE_BETS, is_true, side_bets
from app.engine.spanish_monte.table import LAYOUTS, Bet, Coup, SideBet, Table

_COUPS_LOGGED = 12


def _hold(table: Table, index: int, stake: int) -> Table:
    purse = table.seats[index].purse
    if stake > purse:
        raise Illegal(Phrase("purse too small", stake=stake, purse=purse))
    return table.with_seat(index, purse=purse - stake)


def _credit(table: Table, index: int, markers: int, change: int) -> Table:
    seat = table.seats[index]
    return table.with_seat(index, purse=seat.purse + markers, change=seat.change + change)


def bet(table: Table, index: int, layout: str, stake: int) -> Table:
    # A bet is final: taking one back could leave the bank short on the other layout.
    if table.seats[index].bet:
        raise Illegal(Phrase("already bet"))
    held = _hold(table, index, stake)
    if stake > (cover := table.cover(layout)):
        raise Illegal(Phrase("no cover", most=cover) if cover else Phrase("no cover at all"))
    return held.with_seat(index, bet=Bet(layout, stake))


def offer(table: Table, index: int, kind: str, stake: int, against: int) -> Table:
    if kind not in side_bets(table.options.pack):
        raise Illegal(Phrase("no colours"))
    if any(side.offerer == index for side in table.side_bets):
        raise Illegal(Phrase("already offered"))
    offers = (*table.side_bets, SideBet(index, kind, stake, against))
    return _hold(table, index, stake)._replace(side_bets=offers)


def require_a_taker(table: Table, side: SideBet) -> None:
    """Refuses a new offer that no purse could take. Stored logs have some, so replays don't ask."""
    if side.against > (most := table.most_to_win(side.offerer)):
        raise Illegal(Phrase("no taker", most=most) if most else Phrase("no taker at all"))


def accept(table: Table, index: int, offerer: int) -> Table:
    side = next((side for side in table.side_bets if side.offerer == offerer), None)
    if side is None:
        raise Illegal(Phrase("no such offer"))
    if offerer == index:
        raise Illegal(Phrase("own offer"))
    if side.taker is not None:
        raise Illegal(Phrase("offer taken"))
    offers = tuple(side._replace(taker=index) if old is side else old for old in table.side_bets)
    return _hold(table, index, side.against)._replace(side_bets=offers)


def refill(table: Table, index: int) -> Table:
    seat = table.seats[index]
    if not table.can_refill(index):
        raise Illegal(Phrase("can't refill"))
    markers = table.refill_of(index)
    return table.with_seat(index, purse=markers, bank=seat.bank - markers)


def side_winner(side: SideBet, gate: str) -> int | None:
    if side.taker is None:
        return None
    if is_true(side.kind, gate):
        return side.offerer
    return side.taker if is_true(SIDE_BETS[side.kind][1], gate) else None


def side_gain(side: SideBet, gate: str, index: int) -> int:
    """For one of its two parties."""
    winner = side_winner(side, gate)
    if winner is None:
        return 0
    markers = side.against if winner == side.offerer else side.stake
    return markers if winner == index else -markers


def layout_gain(coup: Coup, bet: Bet) -> int:
    return bet.stake * coup.odds if bet.layout in coup.paid else -bet.stake


def return_stakes(table: Table) -> Table:
    for index in range(len(table.seats)):
        table = _credit(table, index, table.held(index), 0)
    return table


def turn_gate(table: Table) -> Table:
    gate = table.monte[0]
    table = return_stakes(table)
    paid_out = 0
    for index in table.punters:
        payout = table.payout(table.seats[index].bet, gate[1])
        table, paid_out = _credit(table, index, payout, payout), paid_out + payout
    bank = table.seats[table.banker].bank - paid_out
    table = table.with_seat(table.banker, bank=bank, change=-paid_out)
    for side in table.side_bets:
        if side.taker is not None:
            gain = side_gain(side, gate, side.offerer)
            table = _credit(_credit(table, side.offerer, gain, gain), side.taker, -gain, -gain)

    seats = tuple(
        seat._replace(ready=False, coups_won=seat.coups_won + (seat.change > 0))
        for seat in table.seats
    )
    paid = tuple(layout for layout in LAYOUTS if gate[1] in table.suits(layout))
    coup = Coup(
        number=table.coup,
        gate=gate,
        paid=paid,
        changes=tuple(seat.change for seat in seats),
        banker=table.banker,
        odds=table.odds,
        bets=tuple(seat.bet for seat in seats),
        side_bets=table.side_bets,
        bots=tuple(seat.bot for seat in seats),
    )
    history = (coup, *table.history[: _COUPS_LOGGED - 1])
    return table._replace(phase="gate", gate=gate, monte=(), seats=seats, history=history)
