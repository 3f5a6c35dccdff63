"""How a round fares against fixed shuffles of the unseen cards.

Trials catch traps that the outlook misses. But the search sees the whole shuffle, as no player can,
so a win counts for less the longer it took to find: a player would hardly come upon it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import sqrt
from random import Random

from app.solver.answers import OutOfBudget
from app.solver.sliding.packed import Packing
from app.solver.sliding.search import Search

_SHUFFLES = 32
_POSITIONS_A_TRIAL = 100


def ceilings(packing: Packing, known: bytes, unseen: bytes) -> Iterator[float]:
    """Ever lower limits on a round's ease, from 0 to 1. The last is the ease itself."""
    ceiling, total = 1.0, 0.0
    for done, order in enumerate(_shuffles(unseen), 1):
        yield ceiling
        total += _ease(packing, known + order)
        # A round that starts badly has the benefit of the doubt: two standard errors, or more.
        doubt = sqrt((_SHUFFLES - done) * (done + 1) / _SHUFFLES)
        ceiling = min(ceiling, (total + doubt) / done, 1 - (done - total) / _SHUFFLES)
    yield ceiling


@lru_cache(maxsize=32)
def _shuffles(unseen: bytes) -> list[bytes]:
    """Each is cut in turn at every other card, so that all cards come first about equally often."""
    draw = Random(0).random
    orders = (bytes(sorted(unseen, key=lambda _: draw())) for _ in range(_SHUFFLES))
    cuts = (order[cut:] + order[:cut] for order in orders for cut in range(0, len(order), 2))
    return list(islice(cuts, _SHUFFLES))


# The hints of one round ask the same questions.
@lru_cache(maxsize=4096)
def _ease(packing: Packing, ranks: bytes) -> float:
    """Each search is fresh, so that no round's worth depends on another's."""
    search = Search(packing, _POSITIONS_A_TRIAL)
    try:
        won = search.win(ranks) is not None
    except OutOfBudget:
        won = False
    return won * (1 + search.budget / _POSITIONS_A_TRIAL) / 2
