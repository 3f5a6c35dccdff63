"""Choosing the line that a hint follows, so that hints never lead in a circle.

*Progress* is a move to a new `stage`. No stage ever returns, so a circle can't contain
progress, and it is enough that hints always reach some. They do in one of two ways:

- The coach plays its own first steps ahead, searching anew after each. If they reach progress,
  they also do from every position on the way, in fewer steps.
- If not, it heads for the nearest progress from which it can win. After each step, that is nearer,
  or the first way works.
"""

from collections.abc import Iterator
from functools import lru_cache

from app.solver.answers import OutOfBudget, Verdict
from app.solver.freecell.position import Position, Step, after, stage, steps
from app.solver.freecell.score import score
from app.solver.freecell.search import winning_line
from app.solver.freecell.shorten import shortened

BUDGET = 300_000  # enough to prove deal 11,982 lost

Line = tuple[Step, ...]


def plan(position: Position) -> tuple[Verdict, Line]:
    """The line to follow: a win; or with none, the way to the nearest progress, if there is any."""
    verdict, line = searched(position)
    if verdict != "winnable":
        return verdict, next((way for way, _ in _ways_to_progress(position)), ())
    if line and not _reaches_progress(position):
        for way, end in _ways_to_progress(position):
            if searched(end)[0] == "winnable":
                return verdict, way + searched(end)[1]
    return verdict, line


@lru_cache(maxsize=256)  # the next hint asks about the positions that this one played ahead
def searched(position: Position) -> tuple[Verdict, Line]:
    try:
        line = winning_line(position, BUDGET)
    except OutOfBudget:
        return "unknown", ()
    return ("unwinnable", ()) if line is None else ("winnable", tuple(shortened(position, line)))


def _reaches_progress(position: Position) -> bool:
    """Whether the first steps of the search's lines lead to progress."""
    first, met = stage(position), set()
    while position not in met and (line := searched(position)[1]):
        met.add(position)
        position = after(position, line[0])
        if stage(position) != first:
            return True
    return False


def _ways_to_progress(start: Position) -> Iterator[tuple[Line, Position]]:
    """Each way and its end: the shortest first, and of those, the one that looks best."""
    first, seen = stage(start), {start}
    ways: dict[Position, Line] = {start: ()}
    while ways:
        longer: dict[Position, Line] = {}
        for position, way in ways.items():
            for step in steps(position):
                if (end := after(position, step)) not in seen:
                    seen.add(end)
                    longer[end] = (*way, step)
        for end in sorted(longer, key=score):
            if stage(end) != first:
                yield longer.pop(end), end
        ways = longer
