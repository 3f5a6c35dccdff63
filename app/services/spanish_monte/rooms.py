"""Loading and saving a Spanish Monte table with its people, its clock and their records."""

import json
import secrets
import time
from typing import NamedTuple

from app.engine.errors import OtherRules, Refusal
from app.engine.phrases import Phrase
from app.engine.spanish_monte import house
from app.engine.spanish_monte.actions import act
from app.engine.spanish_monte.house import Draft
from app.engine.spanish_monte.table import Options, Table
from app.services import short_codes
from app.store import tables
from app.store.players import Player
from app.store.tables import Member, SavedTable
from app.store.transaction import Tx

RULES_VERSION = 1
DAYS_KEPT = 30  # of an idle table that is not worth keeping for ever


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("no such table", days=DAYS_KEPT))


class Room(NamedTuple):
    saved: SavedTable
    table: Table
    members: list[Member]

    def members_of(self, player_id: int | None, device: str = "") -> list[Member]:
        """Return a player's members: several after a merge. This device's first, another's last."""
        theirs = [m for m in self.members if player_id and m.player_id == player_id]
        return sorted(theirs, key=lambda m: (m.device != device, m.device is not None))

    def seat_of(self, player_id: int | None, device: str = "") -> int | None:
        theirs = self.members_of(player_id, device)
        if (
            theirs
            and theirs[0].device == device
            and self.table.kept_seat(theirs[0].number) is not None
        ):
            return None  # leaving one of two seats must not hand this device the other
        seats = (self.table.seat_of(m.number) for m in theirs)
        return next((seat for seat in seats if seat is not None), None)

    def member_at(self, seat: int) -> Member:
        return self.members[self.table.seats[seat].member - 1]

    def with_member(self, member: Member) -> "Room":
        before, after = self.members[: member.number - 1], self.members[member.number :]
        return self._replace(members=[*before, member, *after])

    def is_overdue(self, now: float) -> bool:
        return self.saved.is_overdue(now)

    def draft(self) -> Draft:
        return Draft(self.table, secrets.SystemRandom())


class Visit(NamedTuple):
    """A room, and who is looking at it."""

    room: Room
    player: Player | None
    device: str

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None

    @property
    def members(self) -> list[Member]:
        return self.room.members_of(self.player_id, self.device)

    @property
    def seat(self) -> int | None:
        return self.room.seat_of(self.player_id, self.device)

    @property
    def only_watches(self) -> bool:
        """Whether they have never had a seat here, nor asked for one."""
        claims = self.room.table.claims
        return not self.members and all(self.player_id not in (c.asker, c.holder) for c in claims)

    @property
    def was_removed(self) -> bool:
        return self.seat is None and any(m.number in self.room.table.removed for m in self.members)

    @property
    def kept_seat(self) -> int | None:
        seats = (self.room.table.kept_seat(member.number) for member in self.members)
        return next((seat for seat in seats if seat is not None), None)

    @property
    def is_hosting_a_lobby(self) -> bool:
        table = self.room.table
        hosting = self.seat == table.seat_of(table.host)
        return hosting and table.phase == "lobby" and self.room.saved.deadline is not None


def create(tx: Tx, options: Options) -> Room:
    code = short_codes.unused(tx, time.time())
    saved = SavedTable(code, json.dumps(options._asdict()), RULES_VERSION)
    tables.add(tx, saved)
    return Room(saved, Table(options), [])


def load(tx: Tx, code: str) -> Room:
    saved = tables.find(tx, code)
    if saved is None:
        raise NoSuchTable
    if saved.rules_version != RULES_VERSION:
        raise OtherRules(Phrase("other rules for table"))
    # Replaying starts from the last state read. A log only grows, so that is never wrong.
    version, table = tx.cache.get(code) or (0, None)
    if table is None or version > saved.version:
        version, table = 0, Table(Options(**json.loads(saved.options)))
    if version < saved.version:
        for seat, action in tables.entries(tx, code, version)[: saved.version - version]:
            table = act(table, seat, action)
        tx.to_cache[code] = saved.version, table
    return Room(saved, table, tables.members_at(tx, code))


def save(tx: Tx, room: Room, draft: Draft, now: float) -> Room:
    """Lets the house play on, then stores all that happened."""
    draft.carry_on()
    before, after = room.table, draft.table
    seconds, deadline = house.seconds_allowed(after), room.saved.deadline
    if seconds is None:
        deadline = None
    elif (
        deadline is None
        or room.is_overdue(now)
        or (before.coup, before.phase) != (after.coup, after.phase)
    ):
        deadline = now + seconds
    saved = tables.save(tx, room.saved._replace(deadline=deadline, touched_at=now), draft.entries)
    members = [_with_results(member, before, after) for member in room.members]
    for old, new in zip(room.members, members, strict=True):
        if new != old:
            tables.save_member(tx, new)
    return Room(saved, after, members)


def _with_results(member: Member, before: Table, after: Table) -> Member:
    was, index = before.seat_of(member.number), after.seat_of(member.number)
    if index is None:
        never_came = was is not None and before.seats[was].expected
        return member._replace(outcome=member.outcome or ("missed" if never_came else "left"))
    seat = after.seats[index]
    if was is not None and not (before.seats[was].bot or before.seats[was].expected):
        member = member._replace(
            coups_won=member.coups_won + seat.coups_won - before.seats[was].coups_won
        )
    if after.phase != "over":
        return member._replace(outcome=None)
    if seat.expected:
        return member._replace(outcome="missed")
    if seat.bot or after.coup < max(1, seat.first_coup):
        return member._replace(outcome="left")  # it ended before they had played
    if after.called_off:
        return member._replace(outcome="called off")
    outcome = "won" if index in after.winners else "lost"
    return member._replace(outcome=outcome, gain=seat.score - seat.start)
