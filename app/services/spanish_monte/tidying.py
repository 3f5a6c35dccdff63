"""Removing idle tables that are in nobody's record, and lobbies that never began."""

from app.services.spanish_monte.rooms import DAYS_KEPT, RULES_VERSION, Visit
from app.store import tables
from app.store.transaction import Tx

_A_DAY = 24 * 60 * 60


def _idle_since(now: float) -> float:
    return now - (DAYS_KEPT + 1) * _A_DAY  # one more, since visits are noted once a day


def is_worth_noting(visit: Visit, now: float) -> bool:
    """Whether to store this visit: a member's, once a day, keeps a lobby from being removed."""
    touched_at = visit.room.saved.touched_at or now
    return bool(visit.members) and not visit.room.table.coup and now - touched_at > _A_DAY


def note_visit(tx: Tx, code: str, now: float) -> None:
    if saved := tables.find(tx, code):
        tables.save(tx, saved._replace(touched_at=now))


def next_idle(tx: Tx, now: float) -> str | None:
    return tables.untouched_since(tx, _idle_since(now))


def step(tx: Tx, now: float) -> bool:
    """Settles one table. Returns whether there was one."""
    code = next_idle(tx, now)
    saved = tables.find(tx, code) if code else None
    # Someone may have come back while this waited for its lock.
    if saved and saved.touched_at is not None and saved.touched_at < _idle_since(now):
        is_in_a_record = any(member.player_id for member in tables.members_at(tx, saved.code))
        is_wanted = is_in_a_record and tables.has_begun(tx, saved.code)
        if is_wanted or saved.rules_version != RULES_VERSION:
            tables.save(tx, saved._replace(touched_at=None))
        else:
            tables.remove(tx, saved.code)
    return code is not None
