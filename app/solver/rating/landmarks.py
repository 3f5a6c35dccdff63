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
    "monte-carlo": Landmarks(  # deals 1 to 1,000
        28, 95, (0, 0, 1, 3, 5, 8, 11, 15, 20, 25, 28, 32, 37, 40, 44, 48, 51, 57, 63, 71)
    ),
    "klondike": Landmarks(  # deals 1 to 500
        47, 79, (0, 0, 0, 0, 1, 2, 3, 5, 6, 7, 9, 11, 13, 14, 16, 18, 19, 20, 20, 20)
    ),
    "thirteens": Landmarks(  # deals 1 to 500
        51, 100, (10, 26, 34, 38, 43, 45, 47, 49, 51, 53, 55, 56, 58, 60, 62, 64, 66, 68, 73, 78)
    ),
    "nestor": Landmarks(  # deals 1 to 500
        8, 100, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 5)
    ),
    "klondike-3": Landmarks(  # deals 1 to 500
        17, 70, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 9, 11, 14)
    ),
    "tripeaks": Landmarks(  # deals 1 to 500
        30, 65, (0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 17, 19, 21, 25)
    ),
    "pyramid": Landmarks(  # deals 1 to 300
        29, 96, (0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 17, 19)
    ),
    "la-belle-lucie": Landmarks(  # deals 1 to 1,000
        39, 100, (1, 2, 5, 7, 10, 14, 15, 18, 23, 26, 32, 37, 41, 50, 55, 62, 73, 100, 100, 100)
    ),
    "freecell": Landmarks(  # deals 1 to 100
        26, 100, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 9, 10, 12)
    ),
    "spider": Landmarks(  # deals 1 to 100
        63, 97, (0, 1, 4, 7, 8, 10, 11, 12, 13, 15, 16, 16, 16, 17, 18, 18, 19, 19, 20, 20)
    ),
    "spider-2": Landmarks(  # deals 1 to 100
        1, 85, (0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7)
    ),
    "spider-4": Landmarks(  # deals 1 to 70
        0, 38, (0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4)
    ),
}
