"""A best-first search for a short win."""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush

from app.solver.answers import OutOfBudget
from app.solver.freecell.position import Position, Stage, Step, after, is_won, stage, steps
from app.solver.freecell.score import A_MOVE, score

Trail = tuple["Trail", Step] | None  # the steps to a position: the trail before, and the last


def explore(start: Position, budget: float) -> Iterator[tuple[Position, Trail]]:
    """Every position that can be reached, the most promising first.

    Each position that is taken up counts as one more move against later ones of its stage.
    Otherwise the search could spend all its time on shuffling the cards of one hopeless stage.

    The budget counts each position as often as it is met. Raises `OutOfBudget`.
    """
    queue: list[tuple[int, int, int, Position, Trail]] = [(0, 0, 0, start, None)]
    seen, met = {start}, 0
    taken_up: Counter[Stage] = Counter()
    while queue:
        _, _, moves, position, trail = heappop(queue)
        yield position, trail
        taken_up[stage(position)] += 1
        for step in steps(position):
            if (met := met + 1) > budget:
                raise OutOfBudget
            if (child := after(position, step)) not in seen:
                seen.add(child)
                points = score(child) + A_MOVE * (moves + taken_up.get(stage(child), 0))
                heappush(queue, (points, -met, moves + 1, child, (trail, step)))


def steps_of(trail: Trail) -> list[Step]:
    line = []
    while trail:
        trail, step = trail
        line.append(step)
    return line[::-1]


def winning_line(start: Position, budget: float) -> list[Step] | None:
    """None proves that there is no win. Raises `OutOfBudget`."""
    wins = (steps_of(trail) for position, trail in explore(start, budget) if is_won(position))
    return next(wins, None)
