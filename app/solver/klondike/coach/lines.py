"""The search for good ways to turn up the next card, or to empty the talon once none is left.

It is a beam search, which keeps only its best few lines at each step. Any card that turning the
stock can reach counts as playable. A line goes on past the first card that it turns up, leaving
that column out, to see what else it allows. Only `LAST_TRY` takes cards back from home, and it is
used only where `USUAL` finds no line.
"""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from app.solver.klondike.coach.outlook import Outlook
from app.solver.klondike.coach.position import (
    Line,
    Position,
    Step,
    after,
    due,
    options,
    safe,
    steps_of,
    twins,
)

STEP = 3  # points against each step, so that the shorter of two like lines wins
_LATER = 2  # how much more the end of a line counts than its first card turned up
_SHORTLIST = 12  # lines


class Beam(NamedTuple):
    steps: int
    before: int  # the lines kept at each step that have turned up no card yet
    beyond: int  # and that have, and go on to see what else they allow
    tries_all: bool = False  # even taking cards back from the foundations


USUAL = Beam(18, 32, 12)
LAST_TRY = Beam(24, 40, 4, tries_all=True)


class Found(NamedTuple):
    line: Line  # as far as its first card turned up
    position: Position  # where it leads
    worth: float


class _Branch(NamedTuple):
    worth: int
    position: Position
    line: Line
    first: int = 0  # the score when it turned up its first card


@lru_cache(maxsize=64)
def good_lines(outlook: Outlook, start: Position, beam: Beam) -> list[Found]:
    """The best few lines that turn up a card, best first. Until one does, nothing is learnt."""
    before, seen = [_Branch(0, start, ())], {start}
    beyond: list[_Branch] = []
    finished: list[_Branch] = []
    leads_to: dict[Line, Position] = {}
    for depth in range(1, beam.steps + 1):
        cost = STEP * depth
        earlier, later = [], []
        for _, position, line, first in beyond:
            for _, child, score in children(outlook, position, False):
                if child not in seen:
                    seen.add(child)
                    later.append(_Branch(first + _LATER * (score - cost), child, line, first))
        for _, position, line, _ in before:
            for step, child, score in children(outlook, position, beam.tries_all):
                if child in seen:
                    continue
                seen.add(child)
                score -= cost
                if (child.bases ^ start.bases) & outlook.hiding or not (
                    outlook.hiding or child.talon
                ):
                    later.append(_Branch((1 + _LATER) * score, child, (*line, step), score))
                    leads_to[*line, step] = child
                else:
                    earlier.append(_Branch(score, child, (*line, step)))
        if later and beam.tries_all:
            earlier = []  # taking the shortest line keeps it from wandering to and from home
        before, beyond = _best(earlier, beam.before), _best(later, beam.beyond)
        finished += later
    worths: dict[Line, int] = {}
    for branch in _best(finished, len(finished)):
        worths.setdefault(branch.line, branch.worth)
    return [Found(line, leads_to[line], worths[line]) for line in list(worths)[:_SHORTLIST]]


def _best(branches: list[_Branch], most: int) -> list[_Branch]:
    return sorted(branches, key=itemgetter(0), reverse=True)[:most]


# One hint's search meets mostly the same positions as the next one's.
@lru_cache(maxsize=2048)
def children(
    outlook: Outlook, position: Position, tries_all: bool
) -> list[tuple[Step, Position, int]]:
    """Each step worth trying, with the position that it leads to and that position's score."""
    scored = []
    for step in _steps(position, tries_all):
        child = after(position, step, outlook.hiding)
        scored.append((step, child, outlook.score(child)))
    return scored


def _steps(position: Position, tries_all: bool) -> list[Step]:
    homing, building = options(position, take_back=tries_all)
    # At draw three, even a safe card may be worth more in the talon, for the order of the others.
    if sure := homing & safe(position.home) & (position.up if position.draw > 1 else homing):
        return steps_of(sure & -sure, 0)
    if position.draw == 1 and not tries_all:
        building &= position.bases | _wanted(position)
    return steps_of(homing, building)


def _wanted(position: Position) -> int:
    """The cards that would give a base somewhere to go, or uncover a card for its foundation."""
    wanted = more = twins(position.bases) << 4 | twins(position.up & due(position.home))
    while more := twins(more & position.in_talon) << 4:
        wanted |= more
    return wanted
