"""The numbers behind the charts on the record page."""

from typing import NamedTuple

from app.engine.figures import Figures
from app.store.games import SavedGame

_BANDS = ((1, 4), (5, 10), (11, 20), (21, 30), (31, 40), (41, 52))


class Band(NamedTuple):
    label: str
    games: int


def win_percentages(figures: Figures, recent: list[SavedGame]) -> list[int]:
    """After each recent result. Worked back from the totals, so older games aren't read."""
    wins, losses, after = figures.wins, figures.losses, []
    for saved in reversed(recent):
        after.append(Figures(wins, losses).win_percentage)
        won = bool(saved.result and saved.result.won)
        wins, losses = wins - won, losses - (not won)
    return after[::-1]


def cards_left(recent: list[SavedGame]) -> list[Band]:
    left = [saved.result.cards_left for saved in recent if saved.result]
    return [Band(f"{low}–{high}", sum(low <= n <= high for n in left)) for low, high in _BANDS]
