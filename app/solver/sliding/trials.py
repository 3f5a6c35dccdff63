"""Choosing between rounds by playing each out against the same shuffles of the unseen cards.

A round's score is its share of shuffles won, plus a head start from the outlook. Trials catch traps
that the outlook misses. But a trial sees the whole shuffle, as no player can, so the outlook still
decides between rounds that win about as often.

The rounds race. The shuffles double at each lap, and a round drops out once it is too far behind
the leader for chance to explain. So an easy choice takes few trials, and a close one many.
"""

from functools import lru_cache
from itertools import islice
from math import log, sqrt
from random import Random
from typing import NamedTuple

from app.solver.answers import OutOfBudget
from app.solver.sliding.packed import Packing
from app.solver.sliding.search import Search

_POSITIONS_A_TRIAL = 200
# The outlook's head start counts as if it had been earned in this many more shuffles.
_SHUFFLES_OF_OUTLOOK = 8
_STANDARD_ERRORS = 1.5


class _Race(NamedTuple):
    laps: tuple[int, ...]  # how many shuffles have been tried by the end of each
    too_small: float  # a share of wins that is not worth another lap


_MONTE_CARLO = _Race((16, 32, 64, 128, 256), 0.015)
_THIRTEENS = _Race((8, 16, 32, 64), 0.08)  # nearly every round wins nearly every shuffle


def best_round(packing: Packing, odds: dict[bytes, float], unseen: bytes) -> bytes:
    """Picks one of the positions that rounds leave face up. The best outlook must come first."""
    race = _THIRTEENS if packing.lone else _MONTE_CARLO
    head_starts = {known: _head_start(it) for known, it in odds.items() if it}
    leader, running = next(iter(odds)), list(head_starts)
    for size in race.laps:
        if len(running) < 2:
            break
        orders = _shuffles(unseen, race.laps[-1])[:size]
        errors = _STANDARD_ERRORS * (size < race.laps[-1])
        for rival in [known for known in running if known != leader]:
            start = (head_starts[rival] - head_starts[leader]) * (size + _SHUFFLES_OF_OUTLOOK)
            lead = _lead(packing, rival, leader, orders, start, errors, race.too_small * size)
            if lead is None:
                running.remove(rival)
            elif lead > 0:
                leader = rival
    return leader


def _head_start(odds: float) -> float:
    """Mostly the outlook's chance. The logarithm tells apart rounds that all look nearly sure."""
    return 0.3 * odds / (1 + odds) + 0.04 * log(odds)


def _lead(
    packing: Packing,
    rival: bytes,
    leader: bytes,
    orders: list[bytes],
    lead: float,
    errors: float,
    too_small: float,
) -> float | None:
    """Returns the rival's lead in wins, or None as soon as it is out of the race.

    It can gain only where the leader loses. Those shuffles go first, so most rivals need few more.
    """
    won = [_wins(packing, leader + order) for order in orders]
    differ = sum(_wins(packing, rival + it) for it, ok in zip(orders, won, strict=True) if not ok)
    lead += differ

    def is_out() -> bool:
        return lead + max(0, errors * sqrt(differ + 1) - too_small) <= 0

    for order, leader_won in zip(orders, won, strict=True):
        if is_out():
            return None
        if leader_won and not _wins(packing, rival + order):
            lead, differ = lead - 1, differ + 1
    return None if is_out() else lead


@lru_cache(maxsize=8)
def _shuffles(unseen: bytes, how_many: int) -> list[bytes]:
    """Each is cut in turn at every other card, so that all cards come first about equally often."""
    draw = Random(0).random
    orders = (bytes(sorted(unseen, key=lambda _: draw())) for _ in range(how_many))
    cuts = (order[cut:] + order[:cut] for order in orders for cut in range(0, len(order), 2))
    return list(islice(cuts, how_many))


# Each lap asks again what the last one did.
@lru_cache(maxsize=4096)
def _wins(packing: Packing, ranks: bytes) -> bool:
    """Whether a short search finds a win. Each is fresh, so no answer depends on another."""
    try:
        return Search(packing, _POSITIONS_A_TRIAL).win(ranks) is not None
    except OutOfBudget:
        return False
