"""Copying SQLite's write-ahead log into the database, at a moment when nobody can write.

Left to itself, SQLite makes such a checkpoint after a commit, having let go of the write lock. Up
to 3.51.2, another connection that writes just then can lose commits or corrupt the file ("The
WAL-Reset Bug", at sqlite.org/wal.html). So `connect.py` turns those checkpoints off, and they are
made here, under the write lock. That is SQLite's own lock, which holds off every other process.

The only other checkpoint is the one on closing. SQLite makes it only when it can lock the whole
file, which no other connection then has open.
"""

import os

from sqlalchemy import Connection

from app.store.connect import LOG_BYTES, WAIT_SECONDS
from app.store.pool import Pool


def checkpoint_if_due(writer: Connection, pool: Pool) -> None:
    """Makes a checkpoint if the log is long. `writer` must have begun, and written nothing yet."""
    if _size(writer.info["log"]) <= LOG_BYTES:
        return
    # A connection can't checkpoint inside its own transaction. FULL would take the lock itself,
    # but goes ahead without it when it is busy.
    other = pool.take(WAIT_SECONDS)
    try:
        with other.begin():
            other.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
    finally:
        pool.give_back(other)
    # Only a transaction that begins after the checkpoint starts the log afresh.
    writer.rollback()
    writer.exec_driver_sql("BEGIN IMMEDIATE")


def _size(log: str) -> int:
    try:
        return os.path.getsize(log)
    except OSError:  # there is no log, as where SQLite can't use one
        return 0
