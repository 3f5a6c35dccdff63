"""Saved Spanish Monte tables."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Text, bindparam, func, insert, select, update

from app.store.listening import CHANNEL
from app.store.schema import members, table_log, tables
from app.store.transaction import Tx

NEVER_BEGAN = "never began"  # the outcome at a lobby that has been removed
_CLOCKS_MAY_DIFFER = 5  # seconds, between two machines


class SavedTable(NamedTuple):
    code: str
    options: str
    rules_version: int
    version: int = 0
    deadline: float | None = None
    rematch: str | None = None
    touched_at: float | None = None

    def is_from_the_future(self, now: float) -> bool:
        """Whether the server's clock has been set back since it was saved."""
        return self.touched_at is not None and self.touched_at > now + _CLOCKS_MAY_DIFFER

    def is_overdue(self, now: float) -> bool:
        """Whether its deadline has passed, or no longer means anything."""
        return self.deadline is not None and (self.deadline <= now or self.is_from_the_future(now))


class Member(NamedTuple):
    """A person who has sat at a table."""

    code: str
    number: int
    player_id: int | None
    name: str  # empty if they gave none, or have deleted their record
    joined_at: float
    coups_won: int = 0
    outcome: str | None = None
    gain: int | None = None
    counted: int = 1
    device: str | None = None  # tells apart two seats of one player, after a merge

    @property
    def played(self) -> bool:
        return self.outcome not in (None, "left", "missed", NEVER_BEGAN)


_TABLES = select(*tables.c[SavedTable._fields])
_FIND = _TABLES.where(tables.c.code == bindparam("table"))
_FIND_TO_CHANGE = _FIND.with_for_update()
_FIND_MANY = _TABLES.where(tables.c.code.in_(bindparam("codes", expanding=True)))
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("table", type_=Text)))
_ADD = insert(tables)
_SAVE = update(tables).where(tables.c.code == bindparam("table"))
_ENTRIES = (
    select(table_log.c.seat, table_log.c.action)
    .where(table_log.c.code == bindparam("table"), table_log.c.number >= bindparam("first"))
    .order_by(table_log.c.number)
)
_ADD_ENTRY = insert(table_log)
_AT_TABLE = members.c.code == bindparam("table")
_THEIRS = members.c.player_id == bindparam("player")
_MEMBERS = select(*members.c[Member._fields])
_MEMBERS_AT = _MEMBERS.where(_AT_TABLE).order_by(members.c.number)
_MEMBERSHIPS = _MEMBERS.where(_THEIRS).order_by(members.c.joined_at.desc())
_CHANGE_THEIRS = update(members).where(_THEIRS)
_CHANGE_THEIR_PAST = _CHANGE_THEIRS.where(members.c.outcome.is_not(None))
_CHANGE_THEIR_UNMARKED = _CHANGE_THEIRS.where(members.c.device.is_(None))
_IDLE = select(tables.c.code).where(tables.c.touched_at < bindparam("since")).limit(1)
_START = (
    select(table_log.c.number)
    .where(table_log.c.code == bindparam("table"), table_log.c.action == "start")
    .limit(1)
)
_SOME_CODES = select(members.c.code).where(_THEIRS).limit(bindparam("most"))
_REMOVE = tables.delete().where(tables.c.code == bindparam("table"))
_UNLINK = update(tables).where(tables.c.rematch == bindparam("table")).values(rematch=None)
_DROP_NOBODYS = members.delete().where(_AT_TABLE, members.c.player_id.is_(None))
_CHANGE_ALL_AT = update(members).where(_AT_TABLE)
_FORGET = _CHANGE_ALL_AT.where(_THEIRS)
_DROP_NEVER_BEGUN = members.delete().where(_AT_TABLE, _THEIRS, members.c.outcome == NEVER_BEGAN)
_ADD_MEMBER = insert(members)
_SAVE_MEMBER = update(members).where(_AT_TABLE, members.c.number == bindparam("member"))


def find(tx: Tx, code: str) -> SavedTable | None:
    """Find a table by its code. A writing transaction locks it."""
    row = tx.first(_FIND_TO_CHANGE if tx.writes else _FIND, table=code)
    return SavedTable(*row) if row else None


def find_many(tx: Tx, codes: list[str]) -> list[SavedTable]:
    return [SavedTable(*row) for row in tx.all(_FIND_MANY, codes=codes)]


def add(tx: Tx, saved: SavedTable) -> None:
    tx.run(_ADD, **saved._asdict())


def save(tx: Tx, saved: SavedTable, entries: Sequence[tuple[int | None, str]] = ()) -> SavedTable:
    """Saves the table, with these entries added to its log."""
    for number, (seat, action) in enumerate(entries, saved.version):
        tx.run(_ADD_ENTRY, code=saved.code, number=number, seat=seat, action=action)
    saved = saved._replace(version=saved.version + len(entries))
    changes = {key: getattr(saved, key) for key in ("version", "deadline", "rematch", "touched_at")}
    tx.run(_SAVE, table=saved.code, **changes)
    if tx.has_many_writers:
        tx.run(_NOTIFY, table=saved.code)
    return saved


def untouched_since(tx: Tx, since: float) -> str | None:
    """Return the code of one table that nobody has touched since then."""
    code: str | None = tx.value(_IDLE, since=since)
    return code


def has_begun(tx: Tx, code: str) -> bool:
    return tx.first(_START, table=code) is not None


def some_codes_of(tx: Tx, player_id: int, most: int) -> list[str]:
    return [row[0] for row in tx.all(_SOME_CODES, player=player_id, most=most)]


def remove(tx: Tx, code: str) -> None:
    """Delete a table and its log. Members who still have a record keep their line in it."""
    for statement in (_REMOVE, _UNLINK, _DROP_NOBODYS):
        tx.run(statement, table=code)
    tx.run(_CHANGE_ALL_AT, table=code, outcome=NEVER_BEGAN)


def entries(tx: Tx, code: str, first: int) -> list[tuple[int | None, str]]:
    return [(seat, action) for seat, action in tx.all(_ENTRIES, table=code, first=first)]


def members_at(tx: Tx, code: str) -> list[Member]:
    return [Member(*row) for row in tx.all(_MEMBERS_AT, table=code)]


def memberships(tx: Tx, player_id: int) -> list[Member]:
    """Return the player's line at each table that they have sat at, the latest first."""
    return [Member(*row) for row in tx.all(_MEMBERSHIPS, player=player_id)]


def save_member(tx: Tx, member: Member) -> None:
    """Save a member. Their player and `counted` change only under the player's lock, not here."""
    values = member._asdict()
    changes = {key: values[key] for key in ("name", "coups_won", "outcome", "gain", "device")}
    if not tx.run(_SAVE_MEMBER, table=member.code, member=member.number, **changes):
        tx.run(_ADD_MEMBER, **values)


def give_membership(tx: Tx, member: Member, to_player: int) -> None:
    tx.run(_SAVE_MEMBER, table=member.code, member=member.number, player_id=to_player, device=None)


def mark_device(tx: Tx, player_id: int, device: str) -> None:
    """Assign the player's seats that have no device to this one."""
    tx.run(_CHANGE_THEIR_UNMARKED, player=player_id, device=device)


def give_memberships(tx: Tx, to_player: int, from_player: int) -> None:
    tx.run(_CHANGE_THEIRS, player=from_player, player_id=to_player)


def stop_counting(tx: Tx, player_id: int) -> None:
    """Take the player's finished matches out of their figures."""
    tx.run(_CHANGE_THEIR_PAST, player=player_id, counted=0)


def count_again(tx: Tx, member: Member) -> None:
    tx.run(_SAVE_MEMBER, table=member.code, member=member.number, counted=1)


def forget(tx: Tx, code: str, player_id: int) -> None:
    """Take the player's id and name off their line at a table. If the table is gone, drop it."""
    tx.run(_DROP_NEVER_BEGUN, table=code, player=player_id)
    tx.run(_FORGET, table=code, player=player_id, player_id=None, name="", device=None)
