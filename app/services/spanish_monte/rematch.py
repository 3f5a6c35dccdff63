"""Playing again. The first to ask opens the next table, with a seat held for each of the others."""

from contextlib import suppress

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.machinery.uptime import Moment
from app.services.spanish_monte import rooms, seats
from app.services.spanish_monte.clock import keep_time
from app.services.spanish_monte.rooms import Room, Visit
from app.services.spanish_monte.tables import look, open_table
from app.store import players, tables
from app.store.tables import Member
from app.store.transaction import Tx


def play_again(tx: Tx, token: str, code: str, at: Moment) -> tuple[Room, Room]:
    """Open or join the rematch. Return the finished table, and the next."""
    visit = look(tx, token, code)
    room, seat = visit.room, visit.seat
    if seat is None or room.table.phase != "over":
        raise Illegal(Phrase("can't play again"))
    me = room.member_at(seat)
    if room.saved.rematch:
        there = visit._replace(room=keep_time(tx, room.saved.rematch, at))
        following = _arrive(tx, there, me.name, at.now)
    else:
        following = _open(tx, token, room, me, at.now)
    draft = room.draft()
    if me.number not in room.table.again:
        draft.do(seat, "again")
    room = room._replace(saved=room.saved._replace(rematch=following.saved.code))
    return rooms.save(tx, room, draft, at.now), following


def _open(tx: Tx, token: str, room: Room, me: Member, now: float) -> Room:
    played = [room.members[s.member - 1] for s in room.table.seats if s.member and not s.expected]
    others = [m for m in played if m != me and m.player_id and players.keep(tx, m.player_id)]
    bots = 0 if others else len(room.table.seats) - 1
    following = open_table(tx, token, room.table.options, bots, me.name, now)
    draft = following.draft()
    for number, old in enumerate(others, 2):
        member = Member(
            following.saved.code, number, old.player_id, old.name, now, device=old.device
        )
        tables.save_member(tx, member)
        following = following.with_member(member)
        draft.do(None, f"hold {number}")
    return rooms.save(tx, following, draft, now)


def _arrive(tx: Tx, visit: Visit, name: str, now: float) -> Room:
    room, seat = visit.room, visit.seat
    if seat is None and room.table.phase == "lobby":
        with suppress(Illegal):  # the table will say why they have no seat
            return seats.take_seat(tx, visit, name, None, now).room
    if seat is None or not room.table.seats[seat].away or room.table.phase == "over":
        return room
    draft = room.draft()
    draft.do(seat, "back")
    return rooms.save(tx, room, draft, now)
