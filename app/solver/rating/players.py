"""The players that someone might be, and how well each would do on a deal.

Two players who win as often may still differ: one wins every easy deal and no hard one, and the
other loses some of each. So a possible player has a strength, and also a *steepness*: how much a
deal's ease matters to them, where 1 is as much as it does to the quick player.
"""

from functools import cache
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from app.engine.solitaire import Solitaire
from app.solver.coach import adviser
from app.solver.rating.landmarks import landmarks_of

_STRENGTHS = [step / 4 for step in range(-20, 21)]  # log odds of a win: from 0.7% to 99.3%
_STEEPNESSES = (0.4, 0.7, 1.2, 2.0)
# Before their first game, a player is taken to be a hasty one, on the evidence of this many games.
_FIRST_GUESS_GAMES = 2.5
_LEAST_FIRST_GUESS = 0.1


class PossiblePlayer(NamedTuple):
    wins: float  # the share of new deals
    steepness: float
    offset: float  # their log odds on a deal that the quick player wins half the time


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


@cache
def _quick_log_odds(rules: Solitaire, ease: int) -> float:
    return log((ease + 0.5) / (adviser(rules).grading.games - ease + 0.5))


@cache
def possible_players(rules: Solitaire) -> list[PossiblePlayer]:
    deals = [_quick_log_odds(rules, ease) for ease in landmarks_of(rules).eases]

    def player(wins: float, steepness: float) -> PossiblePlayer:
        """Finds, by halving, the offset at which they win that share of the typical deals."""
        low, high = -20.0, 20.0
        while high - low > 0.01:
            offset = (low + high) / 2
            is_too_low = fmean(_chance(offset + steepness * deal) for deal in deals) < wins
            low, high = (offset, high) if is_too_low else (low, offset)
        return PossiblePlayer(wins, steepness, (low + high) / 2)

    return [player(_chance(strength), steep) for strength in _STRENGTHS for steep in _STEEPNESSES]


@cache
def first_guess(rules: Solitaire) -> list[float]:
    """The logarithm of how likely each possible player is, before any game."""
    wins = _FIRST_GUESS_GAMES * max(_LEAST_FIRST_GUESS, landmarks_of(rules).hasty / 100)
    losses = _FIRST_GUESS_GAMES - wins
    return [wins * log(it.wins) + losses * log(1 - it.wins) for it in possible_players(rules)]


@cache
def chances(rules: Solitaire, ease: int) -> list[float]:
    """Each possible player's chance of winning a deal of this ease."""
    deal = _quick_log_odds(rules, ease)
    return [_chance(it.offset + it.steepness * deal) for it in possible_players(rules)]


@cache
def evidence(rules: Solitaire, ease: int, won: bool) -> list[float]:
    """The logarithm of each possible player's chance of that result."""
    return [log(chance if won else 1 - chance) for chance in chances(rules, ease)]
