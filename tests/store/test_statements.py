from datetime import datetime

import pytest
from sqlalchemy import DateTime, insert, literal, select, text

from app.store import players
from app.store.errors import Unavailable
from app.store.schema import dailies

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
