"""SQLite's log is copied into the database only while nobody can write, and stays short."""

import os
import struct
import sys
import time

import pytest

from app.store.connect import LOG_BYTES
from tests.operations.traffic import assert_whole, playing
from tests.servers import Server

# The bytes of the -shm file that SQLite locks in order to write, and to make a checkpoint.
WRITE, CHECKPOINT = 120, 121


def checkpointers_lock(shared):
    """The first byte that the process in a checkpoint has locked, if there is such a process.

    Linux reports one process's locks on neighbouring bytes as one lock.
    """
    import fcntl

    layout = "hhqqi"
    asked = struct.pack(layout, fcntl.F_WRLCK, os.SEEK_SET, CHECKPOINT, 1, 0)
    kind, _, start, _, _ = struct.unpack(layout, fcntl.fcntl(shared, fcntl.F_GETLK, asked))
    return None if kind == fcntl.F_UNLCK else start


@pytest.mark.skipif(sys.platform != "linux", reason="Linux")
def test_with_two_servers_every_checkpoint_holds_the_write_lock(sqlite_url, tmp_path):
    with (
        Server(sqlite_url) as one,
        Server(sqlite_url) as two,
        (tmp_path / "monte.db-shm").open("rb") as shared,
        (tmp_path / "monte.db-wal").open("rb") as log,
    ):
        with playing(one, 2) as here, playing(two, 2) as there:
            locks, logs, give_up = set(), set(), time.monotonic() + 120
            while len(logs) < 3 or not locks - {None}:
                assert time.monotonic() < give_up, "gave up waiting"
                locks.add(checkpointers_lock(shared))
                logs.add(os.pread(log.fileno(), 4, 16))  # it changes when the log starts afresh
                time.sleep(0.0005)
        assert locks - {None} == {WRITE}
        assert os.fstat(log.fileno()).st_size < 2 * LOG_BYTES
        for player in here + there:
            assert_whole(one, player, player.acknowledged)
