"""Removing idle tables that are in nobody's record, and lobbies that never began."""

from app.services.spanish_monte.rooms import RULES_VERSION
from app.store import tables
from app.store.transaction import Tx

DAYS_KEPT = 30


def _idle_since(now: float) -> float:
    return now - DAYS_KEPT * 24 * 60 * 60


def next_idle(tx: Tx, now: float) -> str | None:
    return tables.untouched_since(tx, _idle_since(now))


def step(tx: Tx, now: float) -> bool:
    """Settles one table. Returns whether there was one."""
    code = next_idle(tx, now)
    saved = tables.find(tx, code) if code else None
    # Someone may have come back while this waited for its lock.
    if saved and saved.touched_at is not None and saved.touched_at < _idle_since(now):
        is_in_a_record = any(member.player_id for member in tables.members_at(tx, saved.code))
        never_began = saved.rules_version == RULES_VERSION and not tables.has_begun(tx, saved.code)
        if never_began or not is_in_a_record:
            tables.remove(tx, saved.code)
        else:
            tables.save(tx, saved._replace(touched_at=None))
    return code is not None
