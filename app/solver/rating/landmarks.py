"""What each game's rating is set against, as `make landmarks` measures it."""

from collections.abc import Mapping
from typing import NamedTuple


class Landmarks(NamedTuple):
    """All are of the deals that have a level."""

    hasty: int  # the percentage that a hasty player wins
    coach: int
    eases: tuple[int, ...]  # of twenty deals that stand for them all, from hard to easy


LANDMARKS: Mapping[str, Landmarks] = {
    "monte-carlo": Landmarks(29, 94, (0, 0, 2, 4, 7, 10, 14, 18, 23, 27, 31, 35, 39, 43, 47, 51, 55, 59, 64, 72)),
}
