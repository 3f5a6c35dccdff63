"""Getting a seat: a new one, the one that was left, or one's own from another browser."""

from app.engine.errors import Illegal, Malformed
from app.engine.phrases import Phrase
from app.engine.spanish_monte import claims, seating
from app.engine.spanish_monte.house import Draft
from app.engine.spanish_monte.table import Claim
from app.machinery.limits import ENTRIES_A_TABLE, MEMBERS_A_TABLE
from app.machinery.uptime import Moment
from app.services.identity import add_player, find_player, hashed
from app.services.names import likeness
from app.services.spanish_monte import rooms
from app.services.spanish_monte.clock import keep_time
from app.services.spanish_monte.rooms import Room, Visit
from app.store import players, tables
from app.store.tables import Member
from app.store.transaction import Tx


def sit(tx: Tx, token: str, code: str, name: str, seat: int | None, at: Moment) -> Visit:
    """Seat a visitor. Only one who comes back to their own seat may give no name."""
    visit = _arrive(tx, token, code, at)
    if not name and (visit.kept_seat is None or seat not in (None, visit.kept_seat)):
        raise Malformed(Phrase("no name"))
    return take_seat(tx, visit, name, seat, at.now)


def take_seat(tx: Tx, visit: Visit, name: str, seat: int | None, now: float) -> Visit:
    room, kept = visit.room, visit.kept_seat
    is_expected = visit.seat is not None and room.table.seats[visit.seat].expected
    if not is_expected:
        _require_unseated(visit)
    newcomer = Member(room.saved.code, len(room.members) + 1, visit.player_id, name, now)
    member = next(iter(visit.members), newcomer)
    if member.number > MEMBERS_A_TABLE:
        raise Illegal(Phrase("too many members"))
    draft = room.draft()
    if visit.seat is not None:
        member = room.member_at(visit.seat)
        draft.do(visit.seat, "back")
    elif kept is not None and seat in (None, kept):
        member = room.members[room.table.seats[kept].kept_for - 1]
        draft.do(None, f"rejoin {member.number}")
    else:
        seat = seating.seat_on_offer(room.table) if seat is None else seat
        draft.do(None, f"join {member.number}" + ("" if seat is None else f" {seat}"))
    _drop_request(draft, visit)
    _require_free_name(room, member, name)
    member = member._replace(name=name or member.name, device=visit.device)
    tables.save_member(tx, member)
    if not member.counted:  # they left, reset their figures, and have come back to play on
        tables.count_again(tx, member)
    return visit._replace(room=rooms.save(tx, room.with_member(member), draft, now))


def claim(tx: Tx, token: str, code: str, number: int, at: Moment) -> Visit:
    """Asks for a member's seat."""
    visit = _arrive(tx, token, code, at)
    room = visit.room
    _require_unseated(visit)
    holder = next((m.player_id for m in room.members if m.number == number), None)
    if holder in (None, visit.player_id):
        raise Illegal(Phrase("no such player"))
    if Claim(number, visit.player_id or 0, holder or 0) in claims.waiting(room.table).values():
        return visit
    if len(room.table.claims) >= MEMBERS_A_TABLE:
        raise Illegal(Phrase("too many members"))
    draft = room.draft()
    draft.do(None, f"claim {number} {visit.player_id} {holder}")
    return visit._replace(room=rooms.save(tx, room, draft, at.now))


def move_seat(tx: Tx, room: Room, allowed: Claim) -> Room:
    """Hand a claimed seat, and its match, to the record of whoever asked for it."""
    # Since they asked, their record may have been deleted, or merged into another.
    if not players.keep(tx, allowed.asker):
        raise Illegal(Phrase("asker gone"))
    member = room.members[allowed.member - 1]
    tables.give_membership(tx, member, allowed.asker)
    return room.with_member(member._replace(player_id=allowed.asker, device=None))


def switch(tx: Tx, token: str, code: str, number: int, at: Moment) -> Visit:
    """Move this device to another of its record's seats. Any device there gets this one's."""
    visit = _arrive(tx, token, code, at)
    room = visit.room
    _require_room_in_log(room)
    if room.table.seat_of(number) is None or number not in (m.number for m in visit.members):
        raise Illegal(Phrase("not your seat"))
    for member in visit.members:
        if member.number == number or member.device == visit.device:
            chosen = member._replace(device=visit.device if member.number == number else None)
            tables.save_member(tx, chosen)
            room = room.with_member(chosen)
    draft = room.draft()
    draft.do(None, "switch")
    return visit._replace(room=rooms.save(tx, room, draft, at.now))


def _arrive(tx: Tx, token: str, code: str, at: Moment) -> Visit:
    # Players are locked before tables, always in that order.
    player = find_player(tx, token) or add_player(tx, token, at.now)
    return Visit(keep_time(tx, code, at), player, hashed(token))


def _require_unseated(visit: Visit) -> None:
    if visit.seat is not None:
        raise Illegal(Phrase("already seated"))
    if visit.was_removed:
        raise Illegal(Phrase("removed"))
    _require_room_in_log(visit.room)


def _require_room_in_log(room: Room) -> None:
    if room.saved.version > ENTRIES_A_TABLE:
        raise Illegal(Phrase("too many members"))


def _require_free_name(room: Room, member: Member, name: str) -> None:
    """Refuse a name that looks like that of someone who is seated, or may come back."""
    for other in room.members:
        is_theirs = other.number != member.number and likeness(other.name) == likeness(name)
        if name and is_theirs and claims.can_be_claimed(room.table, other.number):
            raise Illegal(Phrase("name taken", name=other.name))


def _drop_request(draft: Draft, visit: Visit) -> None:
    if any(c.asker == visit.player_id and c.state == "waiting" for c in draft.table.claims):
        draft.do(None, f"drop {visit.player_id}")
