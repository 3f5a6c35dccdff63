"""The numbers behind the charts on the record page."""

from typing import NamedTuple

_BANDS = ((1, 4), (5, 10), (11, 20), (21, 30), (31, 40))


class Band(NamedTuple):
    label: str
    games: int


def bands(cards_left: list[int]) -> list[Band]:
    """The losses, by the cards that they left. The last band has all the rest."""
    found = [
        Band(f"{low}–{high}", sum(low <= left <= high for left in cards_left))
        for low, high in _BANDS
    ]
    highest = _BANDS[-1][1]
    return [*found, Band(f"{highest + 1}+", sum(left > highest for left in cards_left))]
