"""The numbers behind the charts on the record page."""

from typing import NamedTuple

from app.engine.figures import Figures

_BANDS = ((1, 4), (5, 10), (11, 20), (21, 30), (31, 40), (41, 52))


class Band(NamedTuple):
    label: str
    games: int


def win_percentages(figures: Figures, cards_left: list[int]) -> list[int]:
    """After each of these results. Worked back from the totals, so older games aren't read."""
    wins, losses, after = figures.wins, figures.losses, []
    for left in reversed(cards_left):
        after.append(Figures(wins, losses).win_percentage)
        wins, losses = wins - (not left), losses - bool(left)
    return after[::-1]


def bands(cards_left: list[int]) -> list[Band]:
    return [
        Band(f"{low}–{high}", sum(low <= n <= high for n in cards_left)) for low, high in _BANDS
    ]
