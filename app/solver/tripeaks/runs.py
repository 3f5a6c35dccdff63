"""The runs that TriPeaks' face-up cards allow, each weighed by the peaks that it would leave.

The weights were tuned by self-play, on shuffles that are no numbered deals.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from app.engine.games.tripeaks import COVERS, PLACES
from app.solver.tripeaks.position import NEIGHBOURS, NO_RANK, Position, free_places

_WON = 1000.0
# For each card that is left, by place. One near a peak holds up few others, and can link a run.
_LEFT = (1.5,) * 3 + (0.0,) * 6 + (-0.7,) * 9 + (-1.0,) * 10
_FREE = 2.0  # for each free card
_FREE_BESIDE_A_HIDDEN = 0.12  # and more for each that is face down, which it may help to play
_NEXT_RUN = 2.4  # for each of the first two cards that the stock's next card is likely to take
_GOES_ON = 4.0  # if a card that the run turns up is sure to carry it on
_ON_THE_WAY = 1.0  # if one that it turns up before its end is sure to offer another way
_HARD_TO_PLAY = -8.0  # for a face-up card, divided by the cards that it could go on
_FACE_UP_HELPS = 0.8  # what a face-up neighbour counts for there, beside an unseen one
_PATIENCE = 0.25  # by which turning the stock must beat every run


@cache
def _holds_up(place: int) -> frozenset[int]:
    """A place, and all that can't be played before it."""
    above = (_holds_up(other) for other, covers in enumerate(COVERS) if place in covers)
    return frozenset([place]).union(*above)


class Run(NamedTuple):
    worth: float
    places: tuple[int, ...]  # none, for turning the stock at once


def best_runs(position: Position) -> list[Run]:
    """The best run that begins with each legal move, best first."""
    runs = list(_runs_from(position))
    if position.stock:
        # With nothing face down, the coach keeps no card back while it has a choice.
        worth = _worth(position) - _PATIENCE if position.face_down() else -_WON
        runs.append(Run(worth, ()))
    return sorted(runs, key=lambda run: -run.worth)


def longest_run(position: Position) -> int:
    """How many of the face-up cards can be played in a row."""
    return max((1 + longest_run(position.after(it)) for it in position.playable()), default=0)


def _runs_from(position: Position) -> Iterator[Run]:
    for place in position.playable():
        then = position.after(place)
        longer = list(_runs_from(then))
        may_stop = not longer or (then.stock and then.face_down())
        stopped = [Run(_worth(then), ())] if may_stop else []
        worth, rest = max(stopped + longer, key=lambda run: run.worth)
        if longer:
            worth += _ON_THE_WAY * then.turned_up() * _chance_to_go_on(then)
        yield Run(worth, (place, *rest))


def _chance_to_go_on(position: Position) -> float:
    """That one unseen card goes on the waste."""
    neighbours = sum(position.unseen[rank] for rank in NEIGHBOURS[position.top])
    return neighbours / max(1, sum(position.unseen))


def _worth(position: Position) -> float:
    """Of the peaks, where a run ends."""
    if not position.shape:
        return _WON
    free = free_places(position.shape)
    face_up = [0] * (NO_RANK + 1)
    for place in free:
        face_up[position.ranks[place]] += 1
    return (
        sum([_LEFT[place] for place in range(PLACES) if position.shape >> place & 1])
        + (_FREE + _FREE_BESIDE_A_HIDDEN * position.face_down()) * len(free)
        + _GOES_ON * (1 - (1 - _chance_to_go_on(position)) ** face_up[NO_RANK])
        + _NEXT_RUN * _next_run(position.unseen, face_up)
        + _HARD_TO_PLAY * sum(_difficulty(position, place, face_up) for place in free)
    )


def _next_run(unseen: tuple[int, ...], face_up: list[int]) -> float:
    """How many face-up cards an unseen one would take, on average, counting up to two."""
    total = 0
    for rank, count in enumerate(unseen):
        if firsts := [it for it in NEIGHBOURS[rank] if face_up[it]]:
            has_second = any(face_up[it] for first in firsts for it in NEIGHBOURS[first])
            total += count * (1 + has_second)
    return total / max(1, sum(unseen))


def _difficulty(position: Position, place: int, face_up: list[int]) -> float:
    """It grows with the cards that wait for this one, and with its rivals of the same rank."""
    if (rank := position.ranks[place]) == NO_RANK:
        return 0
    helpers = sum(position.unseen[it] + _FACE_UP_HELPS * face_up[it] for it in NEIGHBOURS[rank])
    return len(_holds_up(place)) * (1 + face_up[rank]) / 2 / (helpers + 0.15)
