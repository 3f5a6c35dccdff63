"""The shape of a pyramid, or of three peaks: the places that still hold a card, a bit for each."""

from collections.abc import Callable, Sequence
from functools import cache

from app.engine.table import Table

Shape = int
Covers = Sequence[Sequence[int]]  # for each place, those that must be empty before it is free


def shape_of(table: Table, covers: Covers) -> Shape:
    return sum(1 << place for place in range(len(covers)) if table.piles[place])


def free_finder(covers: Covers) -> Callable[[Shape], tuple[int, ...]]:
    """Make a function that lists a shape's free places, in reading order, and remembers them."""
    # A place is free if, of itself and its covers, only itself is left.
    tests = [
        (place, 1 << place, sum(1 << it for it in (place, *over)))
        for place, over in enumerate(covers)
    ]

    @cache
    def free_places(shape: Shape) -> tuple[int, ...]:
        return tuple([place for place, itself, group in tests if shape & group == itself])

    return free_places
