"""Writes that wait together share a commit, and keep their fates apart."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import select, text

from app.store import players
from app.store.database import Database
from app.store.errors import Unavailable
from app.store.locks import lock
from app.store.schema import tokens

pytestmark = pytest.mark.anyio


@pytest.fixture
def database(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        yield database


async def stored(database):
    return sorted(row[0] for row in await database.read(lambda tx: tx.all(select(tokens.c.hash))))


async def test_a_commit_waits_for_the_disk(database):
    assert await database.write(lambda tx: tx.value(text("PRAGMA synchronous"))) == 2  # FULL


async def test_waiting_writes_share_one_commit_and_none_is_answered_before_it(database):
    def add(tx, name):
        players.add(tx, name, 0)
        with closing(sqlite3.connect(database.engine.url.database)) as outside:
            return outside.execute("SELECT count(*) FROM tokens").fetchone()[0]

    async def add_and_look(name):
        return await database.write(add, name), len(await stored(database))

    assert await asyncio.gather(*map(add_and_look, "abcdefgh")) == [(0, 8)] * 8


def refuses(tx):
    raise ValueError("no")


def refuses_late(tx):
    players.add(tx, "half done", 0)
    tx.to_cache["table"] = "never stored"
    raise ValueError("no")


def breaks_a_constraint(tx):
    players.add(tx, "a", 0)


def fills_the_disk(tx):
    tx.run(text("PRAGMA max_page_count = 1"))
    players.add(tx, "x" * 10**6, 0)


@pytest.mark.parametrize("failing", [refuses, refuses_late, breaks_a_constraint, fills_the_disk])
async def test_one_failure_undoes_no_other_write(database, failing):
    before, failure, after = await asyncio.gather(
        database.write(players.add, "a", 0),
        database.write(failing),
        database.write(players.add, "b", 0),
        return_exceptions=True,
    )
    assert isinstance(failure, Exception)
    assert isinstance(failure, Unavailable) == (failing is fills_the_disk)
    assert await stored(database) == ["a", "b"]
    assert [await database.read(players.find, name) for name in "ab"] == [before, after]
    assert await database.read(lambda tx: tx.cache.get("table")) is None


async def test_a_stray_stop_iteration_stops_nothing_else(database):
    with pytest.raises(RuntimeError):
        await database.write(lambda tx: next(iter(())))
    await database.write(players.add, "a", 0)
    assert await stored(database) == ["a"]


async def test_a_deadlock_on_postgresql_is_tried_again(postgresql_url):
    both_hold_one, tries = threading.Barrier(2), []

    def lock_both(tx, first, second):
        tries.append(first)
        lock(tx, first)
        if tries.count(first) == 1:
            both_hold_one.wait(30)
        lock(tx, second)

    with closing(Database(postgresql_url)) as database:
        await asyncio.gather(database.write(lock_both, *"ab"), database.write(lock_both, *"ba"))
    assert len(tries) == 3


async def test_long_reads_leave_threads_for_other_reads(database):
    many = text(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT :most) SELECT i FROM n"
    )
    reached, go_on = threading.Event(), threading.Event()

    def count(tx, most):
        for (number,) in tx.each(many, most=most):
            if number == 5000:
                reached.set()
                go_on.wait(60)
        return number

    long_ones = asyncio.gather(*(database.read_long(count, 6000) for _ in range(6)))
    await asyncio.to_thread(reached.wait, 60)
    assert await asyncio.wait_for(database.read(count, 500), 30) == 500
    go_on.set()
    assert await long_ones == [6000] * 6
