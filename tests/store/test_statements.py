from contextlib import closing
from datetime import datetime

import pytest
from sqlalchemy import DateTime, insert, literal, select, text

from app.store import players
from app.store.database import Database
from app.store.errors import Unavailable
from app.store.schema import dailies
from app.store.transaction import Tx

pytestmark = pytest.mark.anyio


async def test_ordinary_statements_run(database):
    days = [{"game": "nestor", "day": str(day), "deal": "1"} for day in range(3)]
    await database.write(lambda tx: tx.run(insert(dailies).values(days)))
    chosen = select(dailies.c.day).where(dailies.c.day.in_(["0", "2", "9"])).order_by("day")
    assert await database.read(lambda tx: tx.all(chosen)) == [("0",), ("2",)]
    noon = datetime(2026, 1, 31, 12)
    assert await database.read(lambda tx: tx.value(select(literal(noon, DateTime)))) == noon


@pytest.mark.parametrize("sql", ["SELECT nothing_such FROM players", "SELEKT 1"])
async def test_our_own_mistake_is_no_outage_and_changes_nothing(database, sql):
    def work(tx):
        players.add(tx, "hash", 0)
        tx.run(text(sql))

    with pytest.raises(Exception, match=r"nothing_such|SELEKT") as raised:
        await database.write(work)
    assert not isinstance(raised.value, Unavailable)
    assert await database.write(players.find, "hash") is None


async def test_a_player_is_found_after_merges_one_upon_another(postgresql_url, monkeypatch):
    """Each merge that a locking read waits for makes that read come back empty."""
    merges, first = [1, 2, 3], Tx.first

    def overtaken(tx, statement, **values):
        if statement is players._FIND_TO_CHANGE and merges and merges.pop():
            return None
        return first(tx, statement, **values)

    with closing(Database(postgresql_url)) as database:
        player = await database.write(players.add, "hash", 0)
        monkeypatch.setattr(Tx, "first", overtaken)
        assert await database.write(players.find, "hash") == player
        assert merges == []
