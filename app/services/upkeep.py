"""What is done with nobody asking: finishing interrupted work, and removing idle tables."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from app.services.caller import Machinery
from app.services.record import deleting, merge_steps
from app.services.spanish_monte import tidying
from app.store import merges, players
from app.store.errors import Unavailable

_PAUSE_SECONDS = 300
_PAUSE_IN_AN_OUTAGE = 2


@contextmanager
def _logging_failure() -> Iterator[None]:
    """Log a job's failure and go on, so that it doesn't hold up the other jobs."""
    try:
        yield
    except Unavailable:
        pass
    except Exception:
        logging.getLogger("monte").exception("Could not finish the upkeep")


async def catch_up(machinery: Machinery) -> None:
    """Finish merges and deletions, and tidy idle tables. Many workers may do this at once."""
    database = machinery.database
    for owner_id in await database.read(merges.owners):
        with _logging_failure():
            await merge_steps.finish(database, machinery.merges, owner_id)
    for player_id in await database.read(players.being_deleted):
        with _logging_failure():
            await database.write_in_steps(deleting.step, player_id, time.time())
    if await database.read(tidying.next_idle, time.time()):
        await database.write_in_steps(tidying.step, time.time())


async def keep_up(machinery: Machinery) -> None:
    while True:
        began = time.time()
        with _logging_failure():
            await catch_up(machinery)
        was_down = machinery.database.failed_at >= began
        await asyncio.sleep(_PAUSE_IN_AN_OUTAGE if was_down else _PAUSE_SECONDS)
