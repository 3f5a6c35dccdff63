"""Chooses the grade of a player's next deal, so that they win about two games in three."""

from itertools import pairwise

from app.solver.rating.estimate import Rating

_WANTED = 2 / 3


def grade_to_deal(rating: Rating, draw: float) -> str:
    """One of the two grades on either side of the wanted chance, or else the nearest one.

    `draw` is a random number from 0 to 1. It mixes the two so that their chances average out.
    """
    for (harder, low), (easier, high) in pairwise(rating.chances.items()):
        if high >= _WANTED:
            return easier if draw * (high - low) < _WANTED - low else harder
    return easier
