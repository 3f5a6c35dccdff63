"""The health check's write."""

import secrets

from sqlalchemy import false, insert, update

from app.store.schema import games, health, players
from app.store.transaction import Tx

_MORE_THAN_A_MOVE = 64 * 1024  # bytes

_ADD, _SAVE = insert(health), update(health)
# They change nothing, but wait for any lock that would stop a move on PostgreSQL.
_AS_A_MOVE = [update(table).where(false()).values(id=table.c.id) for table in (players, games)]


def write(tx: Tx, *, after_failure: bool) -> None:
    """Write as a move would. After a failure, write more: a full disk may take a few bytes."""
    for statement in _AS_A_MOVE:
        tx.run(statement)
    filler = secrets.token_hex(_MORE_THAN_A_MOVE // 2 if after_failure else 8)
    if not tx.run(_SAVE, filler=filler):
        tx.run(_ADD, filler=filler)
