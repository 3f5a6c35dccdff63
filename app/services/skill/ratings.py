"""A player's rating in one game. It follows from their results, and is never worked on in a move.

Whatever needs a rating starts work on the results that have yet to be weighed.
"""

import asyncio
from functools import partial
from typing import NamedTuple

from app.engine.solitaire import Solitaire
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.skill import background, weighing
from app.solver.rating.estimate import GAMES_REMEMBERED, Rated, Rating, rating_after
from app.store import first_endings
from app.store.transaction import Tx

_MOST_WAITED_FOR = 50  # results. With more to weigh, a moment's wait would not help.


class Standing(NamedTuple):
    rating: Rating  # from the results that have been weighed
    waiting: list[int]  # the ids of the others
    latest_id: int  # of the last game that counted for it, or 0
    player_id: int

    @property
    def is_unsure(self) -> bool:
        return self.rating.is_unsure or bool(self.waiting)


async def current(caller: Caller, rules: Solitaire, patience: float = 0) -> Standing:
    """The rating, after waiting up to that many seconds for any results to be weighed."""
    standing = await caller.read(find, rules)
    if not standing.waiting:
        return standing
    key = "rating", standing.player_id, rules.slug
    work = caller.machinery.catching_up.begin(key, lambda: _catch_up(caller, rules))
    if not patience or len(standing.waiting) > _MOST_WAITED_FOR:
        return standing
    await asyncio.wait([work], timeout=patience)
    return await caller.read(find, rules)


def find(tx: Tx, token: str, rules: Solitaire) -> Standing:
    player = find_player(tx, token)
    if player is None:
        return Standing(rating_after(rules, ()), [], 0, 0)
    which = rules.slug, rules.version, player.reset_place, GAMES_REMEMBERED
    results = first_endings.for_rating(tx, player.id, *which)
    weighed = [result for result in reversed(results) if result.rated_as]
    rating = rating_after(rules, tuple(Rated(it.ease, it.rated_as == "won") for it in weighed))
    waiting = [result.game_id for result in results if not result.rated_as]
    return Standing(rating, waiting, weighed[-1].game_id if weighed else 0, player.id)


async def _catch_up(caller: Caller, rules: Solitaire) -> None:
    """Weigh every waiting result, and any that come meanwhile."""
    tried: set[int] = set()
    while waiting := set((await caller.read(find, rules)).waiting) - tried:
        tried |= waiting
        await background.for_each(sorted(waiting, reverse=True), partial(weighing.weigh, caller))
