"""What each game's rating is set against, as `make landmarks` measures it."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine.solitaire import Solitaire
from app.solver.coach import adviser


class Landmarks(NamedTuple):
    """All are of the deals that have a level."""

    hasty: int  # the percentage that a hasty player wins
    coach: int
    eases: tuple[int, ...]  # of twenty deals that stand for them all, from hard to easy


def landmarks_of(rules: Solitaire) -> Landmarks:
    """Until a game has been measured, both percentages are 0, and every ease is as likely."""
    every_ease = tuple(range(adviser(rules).grading.games + 1))
    return LANDMARKS.get(rules.slug) or Landmarks(0, 0, every_ease)


LANDMARKS: Mapping[str, Landmarks] = {
    "monte-carlo": Landmarks(
        28, 0, (0, 0, 1, 3, 5, 8, 11, 15, 20, 25, 28, 32, 37, 40, 44, 48, 51, 57, 63, 71)
    ),
    "klondike": Landmarks(
        47, 0, (0, 0, 0, 0, 1, 2, 3, 5, 6, 7, 9, 11, 13, 14, 16, 18, 19, 20, 20, 20)
    ),
    "thirteens": Landmarks(
        51, 0, (10, 26, 34, 38, 43, 45, 47, 49, 51, 53, 55, 56, 58, 60, 62, 64, 66, 68, 73, 78)
    ),
    "nestor": Landmarks(8, 100, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 5)),
    "klondike-3": Landmarks(17, 0, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 9, 11, 14)),
    "tripeaks": Landmarks(
        30, 65, (0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 17, 19, 21, 25)
    ),
    "pyramid": Landmarks(29, 96, (0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 17, 19)),
    "la-belle-lucie": Landmarks(
        39, 100, (1, 2, 5, 7, 10, 14, 15, 18, 23, 26, 32, 37, 41, 50, 55, 62, 73, 100, 100, 100)
    ),
    "freecell": Landmarks(26, 100, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 9, 10, 12)),
}
