"""Opening a table, looking at it, and acting at it."""

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte import betting
from app.engine.spanish_monte.table import FEWEST_SEATS, Options
from app.machinery.limits import ENTRIES_A_TABLE
from app.machinery.uptime import Moment
from app.services import preferences
from app.services.identity import SignedOut, add_player, find_player, hashed, is_signed_out
from app.services.spanish_monte import rooms, seats
from app.services.spanish_monte.clock import keep_time
from app.services.spanish_monte.rooms import Room, Visit
from app.store.players import Player
from app.store.transaction import Tx

# What a person may do while a bot is still finishing the coup in their seat.
_OUTSIDE_THE_COUP = ("leave", "react", "end", "remove", "allow", "refuse")


def open_table(tx: Tx, token: str, options: Options, bots: int, name: str, now: float) -> Room:
    """Make a table, and seat its host. With enough bots for a game, it starts at once."""
    player = find_player(tx, token) or add_player(tx, token, now)
    visit = Visit(rooms.create(tx, options), player, hashed(token))
    room = seats.take_seat(tx, visit, name, None, now).room
    draft = room.draft()
    for _ in range(bots):
        draft.do(None, "bot")
    if len(draft.table.seats) >= FEWEST_SEATS:
        draft.do(0, "start")
    return rooms.save(tx, room, draft, now)


def look(tx: Tx, token: str, code: str) -> Visit:
    player = find_player(tx, token)
    return Visit(rooms.load(tx, code), player, hashed(token))


def act(tx: Tx, token: str, code: str, action: str, coup: int | None, at: Moment) -> Visit:
    player = find_player(tx, token)
    visit = Visit(keep_time(tx, code, at), player, hashed(token))
    room, seat = visit.room, visit.seat
    verb, _, argument = action.partition(" ")
    if seat is None:
        raise SignedOut if is_signed_out(tx, token) else Illegal(Phrase("no seat"))
    if coup is not None and coup != room.table.coup:
        raise Illegal(Phrase("other coup", meant=coup, coup=room.table.coup))
    if room.saved.version > ENTRIES_A_TABLE and verb not in ("end", "leave"):
        raise Illegal(Phrase("table too long"))
    draft, mine = room.draft(), room.table.seats[seat]
    declines = mine.expected and verb == "leave"
    if mine.away and verb != "back" and room.table.phase != "over" and not declines:
        draft.do(seat, "back")
    if mine.bot and verb not in _OUTSIDE_THE_COUP:
        raise Illegal(Phrase("bot still plays"))
    draft.do(seat, action)
    if verb == "offer":
        betting.require_a_taker(draft.table, draft.table.side_bets[-1])
    if verb == "allow":
        room = seats.move_seat(tx, room, draft.table.claims[int(argument) - 1])
    played_the_coup = mine.present and mine.first_coup <= room.table.coup
    if verb == "next" and played_the_coup and preferences.of(player).lesson:
        player = _note_tips(tx, token, room.table.role_of(seat), at.now)
    return Visit(rooms.save(tx, room, draft, at.now), player, visit.device)


def skip_lesson(tx: Tx, token: str, code: str, now: float) -> Visit:
    preferences.change(tx, token, {"lesson": False}, now)
    return look(tx, token, code)


def _note_tips(tx: Tx, token: str, role: str, now: float) -> Player | None:
    """Notes that they have had the tips for that role. After both roles, the tips go off."""
    seen = preferences.find(tx, token).tips_seen
    if seen != role:
        preferences.change(tx, token, {"lesson": False} if seen else {"tips_seen": role}, now)
    return find_player(tx, token)
