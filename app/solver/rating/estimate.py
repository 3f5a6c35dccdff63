"""Works out a rating, by weighing the possible players against the games that were played."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

from app.engine.solitaire import Solitaire
from app.solver import levels
from app.solver.rating import players
from app.solver.rating.landmarks import landmarks_of

SCALE = 1000
GAMES_REMEMBERED = 500  # by then a game has faded to less than a hundredth
_FADING = 0.99  # what a game's weight is multiplied by at each later one
_GAMES_TO_BE_SURE = 15
_MOST_DOUBT_WHEN_SURE = 250


class Rated(NamedTuple):
    """A game that counts for the rating."""

    ease: int
    won: bool


class Rating(NamedTuple):
    trend: tuple[int, ...]  # before the first game, then after each
    doubt: int  # two standard deviations
    chances: dict[str, float]  # of winning a deal of each grade, from hard to easy

    @property
    def value(self) -> int:
        return self.trend[-1]

    @property
    def games(self) -> int:
        return len(self.trend) - 1

    @property
    def is_unsure(self) -> bool:
        return self.games < _GAMES_TO_BE_SURE or self.doubt > _MOST_DOUBT_WHEN_SURE

    @property
    def span(self) -> tuple[int, int]:
        """The lowest and the highest that the player's true rating is likely to be."""
        return max(0, self.value - self.doubt), min(SCALE, self.value + self.doubt)


@lru_cache(maxsize=256)
def rating_after(rules: Solitaire, games: tuple[Rated, ...]) -> Rating:
    """The rating after these games, the oldest first."""
    ratings = [SCALE * it.wins for it in players.possible_players(rules)]
    weights = _weights(rules, fits := [0.0] * len(ratings))
    trend = [_mean(ratings, weights)]
    for ease, won in games:
        news = players.evidence(rules, ease, won)
        fits = [_FADING * old + new for old, new in zip(fits, news, strict=True)]
        weights = _weights(rules, fits)
        # As old games fade, the mean can drift against the result. A player would not accept that.
        trend.append((max if won else min)(trend[-1], _mean(ratings, weights)))
    spread = sqrt(_mean([(rating - trend[-1]) ** 2 for rating in ratings], weights))
    return Rating(tuple(map(round, trend)), round(2 * spread), _chances_by_grade(rules, weights))


def _weights(rules: Solitaire, fits: Sequence[float]) -> list[float]:
    """How likely each possible player is, given the logarithm of how well they fit the games."""
    return [exp(fit + guess) for fit, guess in zip(fits, players.first_guess(rules), strict=True)]


def _mean(values: Sequence[float], weights: Sequence[float]) -> float:
    total: float = sum(map(mul, values, weights))
    return total / sum(weights)


def _chances_by_grade(rules: Solitaire, weights: Sequence[float]) -> dict[str, float]:
    by_grade: dict[str, list[float]] = {}
    for ease in landmarks_of(rules).eases:
        chance = _mean(players.chances(rules, ease), weights)
        by_grade.setdefault(levels.grade_for(rules, ease), []).append(chance)
    return {grade: fmean(chances) for grade, chances in by_grade.items()}
