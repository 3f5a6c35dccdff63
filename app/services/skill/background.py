"""Working through a player's results while they go on playing."""

import logging
from collections.abc import Awaitable, Callable, Iterable

from app.engine.errors import Refusal
from app.store.errors import Unavailable


async def for_each(game_ids: Iterable[int], work: Callable[[int], Awaitable[None]]) -> None:
    """Do the work on each game. A busy server ends it, and whoever next asks starts it again."""
    for game_id in game_ids:
        try:
            await work(game_id)
        except (Refusal, Unavailable):
            return
        except Exception:  # one game must not hold up the rest
            logging.getLogger("monte").exception("Could not assess game %d", game_id)
