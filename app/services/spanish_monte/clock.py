"""A table's deadline."""

from app.engine.spanish_monte import house
from app.machinery.uptime import Moment
from app.services.spanish_monte import rooms
from app.services.spanish_monte.rooms import Room
from app.store import tables
from app.store.transaction import Tx


def keep_time(tx: Tx, code: str, at: Moment) -> Room:
    """Moves a table on if its deadline has passed. Any worker may; the lock lets one."""
    room = rooms.load(tx, code)
    if not room.is_overdue(at.now):
        return room
    draft = room.draft()
    began = (room.saved.deadline or 0) - (house.seconds_allowed(room.table) or 0)
    if began < at.up_since or room.saved.is_from_the_future(at.now):
        draft.do(None, "clock")  # an outage took some of their time, so they get it all again
    else:
        draft.time_out()
    return rooms.save(tx, room, draft, at.now)


def keep_host(tx: Tx, code: str, now: float) -> None:
    """Put off a lobby's deadline, as its host still has it open and so keeps the role."""
    room = rooms.load(tx, code)
    if room.table.phase == "lobby" and (seconds := house.seconds_allowed(room.table)):
        tables.save(tx, room.saved._replace(deadline=now + seconds, touched_at=now))
