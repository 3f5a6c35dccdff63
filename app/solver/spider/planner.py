"""The coach's plan in Spider: the moves to the best position nearby. It is given only the view.

A card that a plan turns up stays unknown, and blocks its column. A plan that turns nothing up ends
with its empty columns filled, ready for the next row.

Following plans never circles. Each shift has a *distance*, short if it tidies and long if not, and
the planner looks at every position up to some distance. After a plan's first move, whatever is as
near as the plan's end was looked at before, so it fits in the budget and the end is found again,
one toll cheaper. So the best score falls with every move, until one can't be taken back.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from app.engine.moves import STOCK, Move
from app.engine.table import Table
from app.solver.spider.columns import COLUMNS, Columns, columns_of, in_any_order, points_of, rows_of
from app.solver.spider.shifts import Shift, every_shift, fillings, shifted, useful_shifts
from app.solver.spider.trail import Trail
from app.solver.spider.weights import FOR_THE_COACH

LOOKAHEAD = 10_000  # shifts

# Distances.
_TIDYING = 10
_UNTIDYING = 73  # and one more for every few points that it adds
_POINTS_A_STEP = 6
_FOR_GOOD = 9  # more for a shift that can't be taken back

# Tolls, in points: 1 for every shift, and these for the choices lost before a card turns up.
_TOLL_FOR_GOOD = 20
_TOLL_OFF_SUIT = 21  # more, if that puts a run on another suit
_TOLL_WITH_NO_GAP = 45  # for turning the card up with no empty column left for it

# Points off, at a plan's end.
_A_CARD_TURNED = 191
_A_SPARE_GAP = 35  # each empty column but the first
_A_WIN = _ANY_CHANGE_FOR_GOOD = 100_000  # once the stock is empty, nothing else is any use


class Plan(NamedTuple):
    moves: list[Move]
    is_hopeless: bool = False  # proved: no moves can turn a card up or finish a run


class _Sighting(NamedTuple):
    """What one look ahead found."""

    best: Trail
    has_turned: bool  # whether the way to it turns a card up
    is_for_good: bool  # whether it can't be taken back
    saw_progress: bool  # whether any way turned a card up or finished a run
    saw_everything: bool


def plan(view: Table, lookahead: int = LOOKAHEAD) -> Plan:
    """With no moves, it has found nothing worth doing."""
    rows = len(rows_of(view))
    start = Trail(columns_of(view, FOR_THE_COACH.with_rows(rows)))
    found = _look(start, useful_shifts, lookahead, can_deal=rows > 0)
    if rows:
        return Plan(
            found.best.moves() if found.has_turned else [*found.best.filled().moves(), STOCK]
        )
    if not (found.is_for_good and found.saw_progress):
        wider = _look(start, every_shift, lookahead, can_deal=False)
        if wider.saw_everything and not wider.saw_progress:
            return Plan([], is_hopeless=True)
        if wider.is_for_good and not found.is_for_good:
            found = wider
    return Plan(found.best.moves())


def _look(
    start: Trail, shifts: Callable[[Columns], Iterator[Shift]], budget: int, *, can_deal: bool
) -> _Sighting:
    """Dijkstra's search. Once the budget is spent, it still scores all that are equally near."""
    order = count(1)
    # Each entry: distance, tolls, a tie-break, points, whether the way there turned a card up,
    # whether it can't be taken back, and how to make it.
    queue: list[tuple[int, int, int, int, bool, bool, Trail, Shift | None]] = [
        (0, 0, 0, points_of(start.columns), False, False, start, None)
    ]
    met: set[Columns] = set()
    best, best_score = (start, False, False), inf
    horizon, saw_progress = inf, False
    while queue and queue[0][0] <= horizon:
        distance, tolls, _, points, has_turned, is_for_good, trail, shift = heappop(queue)
        columns = shifted(trail.columns, shift) if shift else trail.columns
        if (key := in_any_order(columns)) in met:
            continue
        met.add(key)
        trail = Trail(columns, trail, shift) if shift else trail
        gaps = [column.size for column in columns].count(0)
        if can_deal and not has_turned:
            score = tolls + (_points_once_filled(columns) if gaps else points)
        else:
            score = tolls + points - _bonus(gaps, has_turned, is_for_good)
        if score < best_score:
            best, best_score = (trail, has_turned, is_for_good), score
        if budget <= 0:
            continue
        for shift in shifts(columns):
            budget -= 1
            source, target, _, rest, built = shift
            column, onto = columns[source], columns[target]
            gain = column.points + onto.points - rest.points - built.points
            finishes = built.size <= onto.size
            turns = (rest.size > 0 and not rest.low) or (built.size > 0 and not built.low)
            for_good = finishes or rest.knots < column.knots
            saw_progress = saw_progress or turns or finishes
            step = _TIDYING if gain > 0 else _UNTIDYING - gain // _POINTS_A_STEP
            toll = 1
            if for_good:
                step += _FOR_GOOD
            if for_good and not has_turned:
                if not turns:
                    toll += _TOLL_FOR_GOOD
                elif gaps == (not onto.size):
                    toll += _TOLL_WITH_NO_GAP
                if onto.size and onto.suit != column.suit:
                    toll += _TOLL_OFF_SUIT
            way = has_turned or turns, is_for_good or for_good, trail, shift
            heappush(queue, (distance + step, tolls + toll, next(order), points - gain, *way))
        if budget <= 0:
            horizon = distance
    return _Sighting(*best, saw_progress, saw_everything=budget > 0)


def _points_once_filled(columns: Columns) -> int:
    """With the toll for each shift that fills a column."""
    filled = [columns, *(after for _, after in fillings(columns))]
    return points_of(filled[-1]) + len(filled) - 1


def _bonus(gaps: int, has_turned: bool, is_for_good: bool) -> int:
    return (
        has_turned * _A_CARD_TURNED
        + max(0, gaps - 1) * _A_SPARE_GAP
        + is_for_good * _ANY_CHANGE_FOR_GOOD
        + (gaps == COLUMNS) * _A_WIN
    )
