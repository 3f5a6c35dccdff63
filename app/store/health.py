"""The health check's write."""

import secrets

from sqlalchemy import insert, update

from app.store.schema import health
from app.store.transaction import Tx

_MORE_THAN_A_MOVE = 64 * 1024  # bytes

_ADD, _SAVE = insert(health), update(health)


def write(tx: Tx, *, after_failure: bool) -> None:
    """A full disk may still have room for a few bytes, where it has just had none for a move."""
    filler = secrets.token_hex(_MORE_THAN_A_MOVE // 2 if after_failure else 8)
    if not tx.run(_SAVE, filler=filler):
        tx.run(_ADD, filler=filler)
