"""A quick player of one-suit Spider, who makes the move that looks best and thinks no further.

Levels are chosen by this player, so nothing about its play may ever change. With one suit, every
useful shift undoes a knot or makes a longer run, so it never circles.
"""

from collections.abc import Callable, Iterator
from random import Random

from app.engine.solitaire import Solitaire
from app.solver.spider.columns import Columns, columns_of, rows_of
from app.solver.spider.shifts import Shift, shifted, useful_shifts
from app.solver.spider.trail import Trail
from app.solver.spider.weights import FOR_THE_SOLVER

_WHIM = 8  # the most that chance adds to its keenness


def casual_games(rules: Solitaire, deal: int) -> Iterator[Trail | None]:
    """The win, if any, of each of an endless series of games. They are seeded by the deal."""
    chance, table = Random(deal).random, rules.deal(deal)
    start = Trail(columns_of(table, FOR_THE_SOLVER))
    while True:
        trail = _played_out(start, chance)
        for row in rows_of(table):
            trail = _played_out(trail.filled().after_dealing(row), chance)
        yield trail if trail.is_cleared() else None


def _played_out(trail: Trail, chance: Callable[[], float]) -> Trail:
    while shifts := list(useful_shifts(columns := trail.columns)):
        shift = max(shifts, key=lambda it: _keenness(columns, it) + _WHIM * chance())
        trail = Trail(shifted(columns, shift), trail, shift)
    return trail


def _keenness(columns: Columns, shift: Shift) -> int:
    """It moves high cards first, fills an empty column only after that, and splits a run last."""
    source, target, value, _, _ = shift
    if value < columns[source].high:
        return 0
    return 20 + value if columns[target].size else 10
