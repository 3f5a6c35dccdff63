"""Named locks, for what has no row to lock yet. They last until the transaction ends."""

from sqlalchemy import Text, bindparam, func, select

from app.store.transaction import Tx

LOCK = select(func.pg_advisory_xact_lock(func.hashtextextended(bindparam("name", type_=Text), 0)))


def lock(tx: Tx, name: str) -> None:
    if tx.has_many_writers:
        tx.run(LOCK, name=name)
