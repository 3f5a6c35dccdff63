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
_WIDER = 3  # times as many, to look at every move before saying that none helps

# Distances.
_TIDYING = 10
_UNTIDYING = 84  # and one more for every few points that it adds
_POINTS_A_STEP = 11
_FOR_GOOD = 12  # more for a shift that can't be taken back

# Tolls, in points: 1 for every shift, and these for the choices lost before a card turns up.
_TOLL_FOR_GOOD = 5
_TOLL_OFF_SUIT = 26  # more, if that puts a run on another suit
_TOLL_WITH_NO_GAP = 65  # for turning the card up with no empty column left for it

# Points at a plan's end.
_A_CARD_TURNED = -113
_A_SPARE_GAP = -24  # each empty column but the first
_A_WIN = -100_000
_NOTHING_FOR_GOOD = 100_000  # with no row to come, tidying alone is a last resort


class Plan(NamedTuple):
    moves: list[Move]
    is_hopeless: bool = False  # proved: no moves can turn a card up or finish a run
    only_tidies: bool = False  # it could all be taken back, and no row follows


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
        wider = _look(start, every_shift, _WIDER * lookahead, can_deal=False)
        if wider.saw_everything and not wider.saw_progress:
            return Plan([], is_hopeless=True)
        if wider.is_for_good and not found.is_for_good:
            found = wider
    return Plan(found.best.moves(), only_tidies=not found.is_for_good)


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
    distance, saw_progress = 0, False
    while queue and (budget > 0 or queue[0][0] == distance):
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
            score = tolls + points + _points_at_the_end(gaps, has_turned, is_for_good)
        if score < best_score:
            best, best_score = (trail, has_turned, is_for_good), score
        for shift in shifts(columns) if budget > 0 else ():
            budget -= 1
            gain, finishes, turns, for_good = _effects(columns, shift)
            saw_progress = saw_progress or turns or finishes
            step = _TIDYING if gain > 0 else _UNTIDYING - gain // _POINTS_A_STEP
            toll = 1
            if for_good:
                step += _FOR_GOOD
                toll += 0 if has_turned else _toll_for_good(columns, shift, gaps, turns)
            way = has_turned or turns, is_for_good or for_good, trail, shift
            heappush(queue, (distance + step, tolls + toll, next(order), points - gain, *way))
    return _Sighting(*best, saw_progress, saw_everything=budget > 0)


def _effects(columns: Columns, shift: Shift) -> tuple[int, bool, bool, bool]:
    """The points that it saves; and whether it finishes a run, turns a card up, is for good."""
    source, target, _, rest, built = shift
    column, onto = columns[source], columns[target]
    gain = column.points + onto.points - rest.points - built.points
    finishes = built.size <= onto.size
    turns = (rest.size > 0 and not rest.low) or (built.size > 0 and not built.low)
    return gain, finishes, turns, finishes or rest.knots < column.knots


def _toll_for_good(columns: Columns, shift: Shift, gaps: int, turns: bool) -> int:
    """For a shift that can't be taken back, made before the next hidden card has been seen."""
    column, onto = columns[shift[0]], columns[shift[1]]
    toll = _TOLL_OFF_SUIT if onto.size and onto.suit != column.suit else 0
    if not turns:
        return toll + _TOLL_FOR_GOOD
    gaps_left = gaps if onto.size else gaps - 1
    return toll if gaps_left else toll + _TOLL_WITH_NO_GAP


def _points_once_filled(columns: Columns) -> int:
    """With the toll for each shift that fills a column."""
    filled = [columns, *(after for _, after in fillings(columns))]
    return points_of(filled[-1]) + len(filled) - 1


def _points_at_the_end(gaps: int, has_turned: bool, is_for_good: bool) -> int:
    """For a plan that turns a card up, or that no row can follow."""
    if gaps == COLUMNS:
        return _A_WIN
    points = has_turned * _A_CARD_TURNED + max(0, gaps - 1) * _A_SPARE_GAP
    return points if is_for_good else points + _NOTHING_FOR_GOOD
