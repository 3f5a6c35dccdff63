"""Playing Spanish Monte: opening a table, sitting down, acting, and keeping time."""

from typing import NamedTuple

from app.engine.errors import Illegal
from app.engine.spanish_monte import house
from app.engine.spanish_monte.table import FEWEST_SEATS, Options
from app.services import rooms
from app.services.identity import SignedOut, add_player, find_player, is_signed_out
from app.services.limits import ENTRIES_A_TABLE, MEMBERS_A_TABLE, TooMany
from app.services.rooms import Room
from app.store import tables
from app.store.tables import Member
from app.store.transaction import Tx


class Visit(NamedTuple):
    room: Room
    player_id: int | None

    @property
    def is_hosting_a_lobby(self) -> bool:
        table = self.room.table
        hosting = self.room.seat_of(self.player_id) == table.seat_of(table.host)
        return hosting and table.phase == "lobby" and self.room.saved.deadline is not None


class Matches(NamedTuple):
    """A player's Spanish Monte record."""

    played: int = 0
    won: int = 0
    coups_won: int = 0
    best_gain: int | None = None
    name: str = ""  # the one they last used
    seated_at: tuple[str, ...] = ()  # codes of unfinished tables, the latest first


def open_table(tx: Tx, token: str, options: Options, bots: int, name: str, now: float) -> str:
    """With enough bots for a game, it starts at once."""
    room = _seat(tx, token, rooms.create(tx, options), name, None, now).room
    play = room.play()
    for _ in range(bots):
        play.do(None, "bot")
    if len(play.table.seats) >= FEWEST_SEATS:
        play.do(0, "start")
    return rooms.save(tx, room, play, now).saved.code


def look(tx: Tx, token: str, code: str) -> Visit:
    return Visit(rooms.load(tx, code), player_id(tx, token))


def player_id(tx: Tx, token: str) -> int | None:
    player = find_player(tx, token)
    return player.id if player else None


def keep_time(tx: Tx, code: str, now: float) -> Room:
    """Moves a table on if its deadline has passed. Any worker may; the lock lets one."""
    room = rooms.load(tx, code)
    if not room.is_overdue(now):
        return room
    play = room.play()
    play.time_out()
    return rooms.save(tx, room, play, now)


def keep_host(tx: Tx, code: str, now: float) -> None:
    """The host still has the lobby open, so the role doesn't pass on."""
    room = rooms.load(tx, code)
    if room.table.phase == "lobby" and (seconds := house.seconds_allowed(room.table)):
        tables.save(tx, room.saved._replace(deadline=now + seconds))


def sit(tx: Tx, token: str, code: str, name: str, seat: int | None, now: float) -> Visit:
    player_id(tx, token)  # players are locked before tables, always in that order
    return _seat(tx, token, keep_time(tx, code, now), name, seat, now)


def act(tx: Tx, token: str, code: str, action: str, coup: int | None, now: float) -> Visit:
    who = player_id(tx, token)
    room = keep_time(tx, code, now)
    seat = room.seat_of(who)
    if seat is None:
        raise SignedOut if is_signed_out(tx, token) else Illegal("You have no seat at this table.")
    if coup is not None and coup != room.table.coup:
        raise Illegal(f"That was for coup {coup}, and the table is at coup {room.table.coup}.")
    if room.saved.version > ENTRIES_A_TABLE and action not in ("end", "leave"):
        raise TooMany("This table has gone on too long. End the match, and open another.")
    play = room.play()
    if room.table.seats[seat].away and action != "back":
        play.do(seat, "back")
    if room.table.seats[seat].bot and action != "leave":
        raise Illegal("You take over this seat once the gate is turned.")
    play.do(seat, action)
    return Visit(rooms.save(tx, room, play, now), who)


def play_again(tx: Tx, token: str, code: str, now: float) -> str:
    """The first to ask opens the next table, and the others join it."""
    who = player_id(tx, token)
    room = rooms.load(tx, code)
    seat = room.seat_of(who)
    if seat is None or room.table.phase != "over":
        raise Illegal("Only a player of a finished match can play again.")
    name = room.members[room.table.seats[seat].member - 1].name
    if not room.saved.rematch:
        bots = len(room.table.seats) - 1 if room.table.people == 1 else 0
        rematch = open_table(tx, token, room.table.options, bots, name, now)
        tables.save(tx, room.saved._replace(rematch=rematch))
        return rematch
    next_room = keep_time(tx, room.saved.rematch, now)
    if next_room.table.phase == "lobby" and next_room.seat_of(who) is None:
        _seat(tx, token, next_room, name, None, now)
    return room.saved.rematch


def matches(tx: Tx, token: str) -> Matches:
    player = find_player(tx, token)
    return summary(tables.memberships(tx, player.id) if player else [])


def summary(theirs: list[Member]) -> Matches:
    counted = [member for member in theirs if member.counted]
    # By table: after a merge, one player may have held two seats at it.
    return Matches(
        played=len({member.code for member in counted if member.played}),
        won=len({member.code for member in counted if member.outcome == "won"}),
        coups_won=sum(member.coups_won for member in counted),
        best_gain=max((member.gain for member in counted if member.gain is not None), default=None),
        name=theirs[0].name if theirs else "",
        seated_at=tuple(dict.fromkeys(m.code for m in theirs if m.outcome is None)),
    )


def _seat(tx: Tx, token: str, room: Room, name: str, seat: int | None, now: float) -> Visit:
    who = player_id(tx, token) or add_player(tx, token, now).id
    if room.seat_of(who) is not None:
        raise Illegal("You already have a seat.")
    newcomer = Member(room.saved.code, len(room.members) + 1, who, name, now)
    member = next((m._replace(name=name) for m in room.members if m.player_id == who), newcomer)
    if member.number > MEMBERS_A_TABLE or room.saved.version > ENTRIES_A_TABLE:
        raise TooMany("Too many people have come and gone at this table. Open another.")
    play = room.play()
    play.do(None, f"join {member.number}" + ("" if seat is None else f" {seat}"))
    others = [m for m in room.members if m.number != member.number]
    if any(m.name.casefold() == name.casefold() and m.outcome is None for m in others):
        raise Illegal(f"Someone at this table is already called {name}. Pick another name.")
    tables.save_member(tx, member)
    if not member.counted:  # they left, reset their figures, and have come back to play on
        tables.count_again(tx, member)
    room = room._replace(members=sorted([*others, member], key=lambda m: m.number))
    return Visit(rooms.save(tx, room, play, now), who)
