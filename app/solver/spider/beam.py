"""Looking for a win in Spider, with every card known.

A *stage* is the play between two rows. The search takes one stage at a time, tidiest position
first, and deals the next row onto the best few that it met. It passes over most moves, so its
failure proves nothing.

Levels and daily deals are chosen by this search, so nothing about its play may ever change: not
`FOR_THE_SOLVER`, how a `Column` is weighed, `useful_shifts` or `fillings`. A better search goes
beside it.
"""

from collections import Counter
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count

from app.engine.table import Table
from app.solver.spider.columns import Columns, columns_of, in_any_order, points_of, rows_of
from app.solver.spider.shifts import Shift, shifted, useful_shifts
from app.solver.spider.trail import Trail
from app.solver.spider.weights import FOR_THE_SOLVER

_ONE_DEALT_IN = 3  # of a stage's positions
_LEAST_LAST_WIDTH = 150  # the last stage has to go all the way to the win

# Points. Positions with as many knots are *alike*: mostly the same cards, moved to and fro.
_A_MOVE = 9
_A_LIKE_POSITION_MET = 3  # against a move that undoes no knot
_A_LIKE_POSITION_DEALT = 13
_A_GAP = 7  # off, in choosing where to deal


class Beam:
    """One attempt, with `width` positions a stage. It calls `spend` for each."""

    def __init__(self, width: int, spend: Callable[[], None] = lambda: None) -> None:
        self._width, self._spend = width, spend
        self.was_cut_short = False  # whether it left out any position for want of width

    def win(self, table: Table) -> Trail | None:
        starts = [Trail(columns_of(table, FOR_THE_SOLVER))]
        for row in rows_of(table):
            met = self._stage(starts, self._width, is_last=False)
            best = _best_first(met)[: 1 + self._width // _ONE_DEALT_IN]
            self.was_cut_short |= len(best) < len(met)
            starts = [trail.filled().after_dealing(row) for trail in best]
        last = self._stage(starts, max(2 * self._width, _LEAST_LAST_WIDTH), is_last=True)[-1]
        return last if last.is_cleared() else None

    def _stage(self, starts: list[Trail], width: int, *, is_last: bool) -> list[Trail]:
        """The positions that it meets, best first. The last stage ends at a win."""
        order = count()
        # Each entry: its priority, a tie-break, its points, its moves, and how to make it.
        queue: list[tuple[int, int, int, int, Trail, Shift | None]] = [
            (points := points_of(it.columns), next(order), points, 0, it, None) for it in starts
        ]
        heapify(queue)
        met: dict[Columns, Trail] = {}
        alike: Counter[int] = Counter()
        while queue and len(met) < width:
            _, _, points, moves, trail, shift = heappop(queue)
            columns = shifted(trail.columns, shift) if shift else trail.columns
            if (key := in_any_order(columns) if is_last else columns) in met:
                continue
            self._spend()
            trail = met[key] = Trail(columns, trail, shift) if shift else trail
            knots = _knots(columns)
            if is_last and not knots and trail.is_cleared():
                break
            moves += 1
            delay, boredom = _A_MOVE * moves, _A_LIKE_POSITION_MET * alike[knots]
            alike[knots] += 1
            for shift in useful_shifts(columns):
                source, target, _, rest, built = shift
                column, onto = columns[source], columns[target]
                after = points + rest.points + built.points - column.points - onto.points
                is_for_good = rest.knots < column.knots or built.size <= onto.size
                priority = after + delay + (0 if is_for_good else boredom)
                heappush(queue, (priority, next(order), after, moves, trail, shift))
        self.was_cut_short |= bool(queue)
        return list(met.values())


def _knots(columns: Columns) -> int:
    return sum([column.knots for column in columns])


def _best_first(met: list[Trail]) -> list[Trail]:
    """In the order that they deserve the next row: tidy ones, but not all alike."""
    alike: Counter[int] = Counter()

    def points(trail: Trail) -> int:
        return sum([column.points if column.size else -_A_GAP for column in trail.columns])

    def points_among_its_like(trail: Trail) -> int:
        knots = _knots(trail.columns)
        alike[knots] += 1
        return points(trail) + _A_LIKE_POSITION_DEALT * alike[knots]

    return sorted(sorted(met, key=points), key=points_among_its_like)
