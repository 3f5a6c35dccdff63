"""The numbers behind the charts on the record page."""

from collections import Counter
from typing import NamedTuple

_BANDS = ((1, 4), (5, 10), (11, 20), (21, 30), (31, 40), (41, 52))


class Band(NamedTuple):
    label: str
    games: int


def bands(cards_left: list[int]) -> list[Band]:
    games = Counter(cards_left)
    return [
        Band(f"{low}–{high}", sum(games[n] for n in range(low, high + 1))) for low, high in _BANDS
    ]
