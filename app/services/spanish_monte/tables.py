"""The transactions at a table: opening it, sitting down, acting, and keeping time."""

from typing import NamedTuple

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte import house
from app.engine.spanish_monte.table import FEWEST_SEATS, Options
from app.machinery.limits import ENTRIES_A_TABLE, MEMBERS_A_TABLE, TooMany
from app.services.identity import SignedOut, add_player, find_player, is_signed_out
from app.services.spanish_monte import rooms
from app.services.spanish_monte.rooms import Room
from app.store import tables
from app.store.players import Player
from app.store.tables import Member
from app.store.transaction import Tx


class Visit(NamedTuple):
    room: Room
    player: Player | None

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None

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
    draft = room.draft()
    for _ in range(bots):
        draft.do(None, "bot")
    if len(draft.table.seats) >= FEWEST_SEATS:
        draft.do(0, "start")
    return rooms.save(tx, room, draft, now).saved.code


def look(tx: Tx, token: str, code: str) -> Visit:
    return Visit(rooms.load(tx, code), find_player(tx, token))


def keep_time(tx: Tx, code: str, now: float) -> Room:
    """Moves a table on if its deadline has passed. Any worker may; the lock lets one."""
    room = rooms.load(tx, code)
    if not room.is_overdue(now):
        return room
    draft = room.draft()
    draft.time_out()
    return rooms.save(tx, room, draft, now)


def keep_host(tx: Tx, code: str, now: float) -> None:
    """The host still has the lobby open, so the role doesn't pass on."""
    room = rooms.load(tx, code)
    if room.table.phase == "lobby" and (seconds := house.seconds_allowed(room.table)):
        tables.save(tx, room.saved._replace(deadline=now + seconds))


def sit(tx: Tx, token: str, code: str, name: str, seat: int | None, now: float) -> Visit:
    find_player(tx, token)  # players are locked before tables, always in that order
    return _seat(tx, token, keep_time(tx, code, now), name, seat, now)


def act(tx: Tx, token: str, code: str, action: str, coup: int | None, now: float) -> Visit:
    player = find_player(tx, token)
    room = keep_time(tx, code, now)
    seat = room.seat_of(player.id if player else None)
    if seat is None:
        raise SignedOut if is_signed_out(tx, token) else Illegal(Phrase("no seat"))
    if coup is not None and coup != room.table.coup:
        raise Illegal(Phrase("other coup", meant=coup, coup=room.table.coup))
    if room.saved.version > ENTRIES_A_TABLE and action not in ("end", "leave"):
        raise TooMany(Phrase("table too long"))
    draft = room.draft()
    if room.table.seats[seat].away and action != "back":
        draft.do(seat, "back")
    if room.table.seats[seat].bot and action != "leave":
        raise Illegal(Phrase("bot still plays"))
    draft.do(seat, action)
    return Visit(rooms.save(tx, room, draft, now), player)


def play_again(tx: Tx, token: str, code: str, now: float) -> str:
    """The first to ask opens the next table, and the others join it."""
    player = find_player(tx, token)
    who, room = player.id if player else None, rooms.load(tx, code)
    seat = room.seat_of(who)
    if seat is None or room.table.phase != "over":
        raise Illegal(Phrase("can't play again"))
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
    found = summary(tables.memberships(tx, player.id) if player else [])
    unfinished = tables.find_many(tx, list(found.seated_at)) if found.seated_at else []
    playable = {saved.code for saved in unfinished if saved.rules_version == rooms.RULES_VERSION}
    return found._replace(seated_at=tuple(code for code in found.seated_at if code in playable))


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
    player = find_player(tx, token) or add_player(tx, token, now)
    who = player.id
    if room.seat_of(who) is not None:
        raise Illegal(Phrase("already seated"))
    newcomer = Member(room.saved.code, len(room.members) + 1, who, name, now)
    member = next((m._replace(name=name) for m in room.members if m.player_id == who), newcomer)
    if member.number > MEMBERS_A_TABLE or room.saved.version > ENTRIES_A_TABLE:
        raise TooMany(Phrase("too many members"))
    draft = room.draft()
    draft.do(None, f"join {member.number}" + ("" if seat is None else f" {seat}"))
    others = [m for m in room.members if m.number != member.number]
    if name and any(m.name.casefold() == name.casefold() and m.outcome is None for m in others):
        raise Illegal(Phrase("name taken", name=name))
    tables.save_member(tx, member)
    if not member.counted:  # they left, reset their figures, and have come back to play on
        tables.count_again(tx, member)
    room = room._replace(members=sorted([*others, member], key=lambda m: m.number))
    return Visit(rooms.save(tx, room, draft, now), player)
