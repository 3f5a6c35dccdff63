"""Who sits where: joining, leaving, absence and the host."""

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte.table import BOTS, MOST_SEATS, Seat, Table


def _free_bot(table: Table) -> str:
    taken = {seat.bot for seat in table.seats}
    return next(name for name in BOTS if name not in taken)


def add_bot(table: Table) -> Table:
    return table._replace(seats=(*table.seats, Seat(bot=_free_bot(table))))


def join(table: Table, member: int, wanted: int | None = None) -> Table:
    """Take a new seat in the lobby, or later a bot's. During a coup, the bot finishes it."""
    if table.phase == "over":
        raise Illegal(Phrase("match over"))
    if member in table.removed:
        raise Illegal(Phrase("removed"))
    if table.seat_of(member) is not None:
        raise Illegal(Phrase("already seated"))
    if table.phase == "lobby" and len(table.seats) < MOST_SEATS:
        return with_host(table._replace(seats=(*table.seats, Seat(member))))
    free = [i for i, seat in enumerate(table.seats) if not seat.member]
    if not free:
        raise Illegal(Phrase("table full"))
    if wanted is not None and wanted not in free:
        raise Illegal(Phrase("not a bot's seat"))
    table = table.with_seat(free[0] if wanted is None else wanted, member=member)
    return table if table.phase in ("odds", "bets") else hand_over(table)


def hand_over(table: Table) -> Table:
    """People who have claimed a bot's seat now play it."""
    for index, seat in enumerate(table.seats):
        if seat.member and seat.bot:
            afresh = {
                "coups_won": 0,
                "start": seat.score,
                "first_coup": table.coup + bool(table.gate),
            }
            table = table.with_seat(index, bot="", ready=False, **afresh)
    return with_host(table)


def leave(table: Table, index: int) -> Table:
    if table.phase == "lobby":
        return with_host(table._replace(seats=table.seats[:index] + table.seats[index + 1 :]))
    bot = table.seats[index].bot or _free_bot(table)
    return with_host(table.with_seat(index, member=0, bot=bot, away=False))


def remove(table: Table, member: int) -> Table:
    index = table.seat_of(member)
    if index is None:
        raise Illegal(Phrase("no such player"))
    if member == table.host:
        raise Illegal(Phrase("can't remove yourself"))
    return leave(table._replace(removed=table.removed | {member}), index)


def set_away(table: Table, index: int, away: bool) -> Table:
    return with_host(table.with_seat(index, away=away))


def with_host(table: Table) -> Table:
    """A host who has gone hands the role to the earliest arrival who is still here."""
    here = [seat.member for seat in table.seats if seat.member and not seat.away]
    return table if table.host in here or not here else table._replace(host=min(here))
