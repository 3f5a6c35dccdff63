"""Who sits where: joining, leaving, absence and the host."""

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte.table import BOTS, MOST_SEATS, Parting, Seat, Table


def _free_bot(table: Table) -> str:
    taken = {seat.bot for seat in table.seats}
    return next(name for name in BOTS if name not in taken)


def add_bot(table: Table) -> Table:
    return table._replace(seats=(*table.seats, Seat(bot=_free_bot(table))))


def join(table: Table, member: int, wanted: int | None = None) -> Table:
    """Take a new seat in the lobby, or later a bot's. During a coup, the bot finishes it."""
    _require_welcome(table, member)
    if table.phase == "lobby" and len(table.seats) < MOST_SEATS:
        return with_host(table._replace(seats=(*table.seats, Seat(member))))
    free = [i for i, seat in enumerate(table.seats) if not seat.member]
    if not free:
        raise Illegal(Phrase("table full"))
    if wanted is not None and wanted not in free:
        raise Illegal(Phrase("not a bot's seat"))
    for index, seat in enumerate(table.seats):
        if seat.kept_for == member:
            table = table.with_seat(index, kept_for=0)
    return _take(table, free[0] if wanted is None else wanted, member)


def rejoin(table: Table, member: int) -> Table:
    """Back to the seat that they left. Its gains and losses are still theirs."""
    _require_welcome(table, member)
    if (kept := table.kept_seat(member)) is None:
        raise Illegal(Phrase("no seat"))
    return _take(table, kept, member)


def hold(table: Table, member: int) -> Table:
    """In the lobby of a rematch, for a player of the match before."""
    return table._replace(seats=(*table.seats, Seat(member, away=True, expected=True)))


def seat_on_offer(table: Table) -> int | None:
    """The bot's seat that a newcomer gets: one that somebody left, only if there is no other."""
    free = (i for i, seat in enumerate(table.seats) if not seat.member)
    return min(free, key=lambda index: table.seats[index].kept_for > 0, default=None)


def _require_welcome(table: Table, member: int) -> None:
    if table.phase == "over":
        raise Illegal(Phrase("match over"))
    if member in table.removed:
        raise Illegal(Phrase("removed"))
    if table.seat_of(member) is not None:
        raise Illegal(Phrase("already seated"))


def _take(table: Table, index: int, member: int) -> Table:
    table = table.with_seat(index, member=member)
    return table if table.phase in ("odds", "bets") else hand_over(table)


def _next_coup_to_play(table: Table) -> int:
    return table.coup + bool(table.gate)


def hand_over(table: Table) -> Table:
    """People who have claimed a bot's seat now play it."""
    for index, seat in enumerate(table.seats):
        if seat.member and seat.bot:
            if seat.kept_for != seat.member:
                first_coup = _next_coup_to_play(table)
                table = table.with_seat(index, coups_won=0, start=seat.score, first_coup=first_coup)
            table = table.with_seat(index, bot="", ready=False, kept_for=0)
    return with_host(table)


def leave(table: Table, index: int) -> Table:
    if table.phase == "lobby":
        return with_host(table._replace(seats=table.seats[:index] + table.seats[index + 1 :]))
    seat = table.seats[index]
    is_banking = index == table.banker and table.phase == "bets"
    if not seat.bot and (table.held(index) or is_banking):
        table = table._replace(partings=(*table.partings, Parting(seat.member, index, table.coup)))
    kept_for = seat.kept_for if seat.bot else 0 if seat.expected else seat.member
    bot = seat.bot or _free_bot(table)
    table = table.with_seat(index, member=0, bot=bot, away=False, expected=False)
    return with_host(table.with_seat(index, kept_for=0 if kept_for in table.removed else kept_for))


def remove(table: Table, member: int) -> Table:
    """For good, unless their seat was only being held."""
    index = table.seat_of(member)
    if index is None:
        raise Illegal(Phrase("no such player"))
    if member == table.host:
        raise Illegal(Phrase("can't remove yourself"))
    if not table.seats[index].expected:
        table = table._replace(removed=table.removed | {member})
    return leave(table, index)


def set_away(table: Table, index: int, away: bool) -> Table:
    if table.seats[index].expected and not away:
        table = table.with_seat(index, expected=False, first_coup=_next_coup_to_play(table))
    return with_host(table.with_seat(index, away=away))


def with_host(table: Table) -> Table:
    """A host who has gone hands the role to the earliest arrival who is still here."""
    here = [seat.member for seat in table.seats if seat.member and not seat.away]
    return table if table.host in here or not here else table._replace(host=min(here))
