"""What is done with nobody asking: finishing interrupted work, and removing idle tables."""

import asyncio
import logging
import time

from app.services.caller import Machinery
from app.services.record import deleting, merge_steps
from app.services.spanish_monte import tidying
from app.store import merges, players
from app.store.errors import Unavailable

_PAUSE_SECONDS = 300


async def catch_up(machinery: Machinery) -> None:
    """Any number of workers may do this at once."""
    database = machinery.database
    for owner_id in await database.read(merges.owners):
        await merge_steps.finish(database, machinery.merges, owner_id)
    for player_id in await database.read(players.being_deleted):
        await database.write_in_steps(deleting.step, player_id, time.time())
    if await database.read(tidying.next_idle, time.time()):
        await database.write_in_steps(tidying.step, time.time())


async def keep_up(machinery: Machinery) -> None:
    while True:
        try:
            await catch_up(machinery)
        except Exception as error:
            if not isinstance(error, Unavailable):
                logging.getLogger("monte").exception("Could not finish the upkeep")
        await asyncio.sleep(_PAUSE_SECONDS)
