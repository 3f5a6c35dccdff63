"""A player's rating in one game. It follows from their results, and is never worked on in a move.

Whatever needs a rating starts work on the results that have yet to be weighed.
"""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from app.engine.errors import Refusal
from app.engine.solitaire import Solitaire
from app.machinery.searches import RATING
from app.services.caller import Caller
from app.services.challenges import finishes
from app.services.identity import find_player
from app.solver import levels
from app.solver.rating.estimate import GAMES_REMEMBERED, Rated, Rating, rating_after
from app.store import first_endings, games
from app.store.errors import Unavailable
from app.store.first_endings import FirstEnding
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
    """Weigh every waiting result. If it is interrupted, whoever next asks starts it again."""
    searches = caller.machinery.searches
    tried: set[int] = set()
    with suppress(Refusal, Unavailable):
        # More games may end meanwhile.
        while waiting := set((await caller.read(find, rules)).waiting) - tried:
            tried |= waiting
            for game_id in sorted(waiting, reverse=True):
                if deal := await caller.read(_deal_of, game_id):
                    graded = await searches.run(RATING, levels.ease_and_level, rules, deal)
                    await caller.write(_weigh, rules, deal, *graded)


def _deal_of(tx: Tx, token: str, game_id: int) -> int | None:
    player = find_player(tx, token)
    saved = games.by_ids(tx, player.id, [game_id]).get(game_id) if player else None
    return int(saved.deal) if saved else None


def _weigh(tx: Tx, token: str, rules: Solitaire, deal: int, ease: int, level: str) -> None:
    """Store what the player's first ending on a deal counts as."""
    player = find_player(tx, token)
    counted = player and games.find(tx, player.id, rules.slug, deal)
    first = player and finishes.first_finish(tx, player.id, rules.slug, deal)
    if not (counted and first):
        return
    if first.cards_left:
        # Help doesn't excuse a loss, or one hint would. But a deal with no level may have no win.
        rated_as = "lost" if level else ""
    else:
        rated_as = "won" if first.game_id == counted.id and not first.aids else ""
    first_endings.save(tx, counted.id, FirstEnding(ease, level, rated_as))
