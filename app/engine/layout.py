"""Where a game's piles lie on the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Layout:
    """A picture of the table, made of pile numbers, with a dot wherever there is no pile.

    A stock that the picture leaves out stands beside the table. One that it has is drawn on the
    left, and the page mirrors the picture for a right thumb.
    """

    picture: str
    # The table's height, in cards. Columns and fans share what the other rows leave of it.
    height: float | None = None
    # From one column of the picture to the next, and one row to the next, in cards.
    step: tuple[float, float] = (1, 1)
    # Piles that are drawn larger than the others, and how many times.
    enlarged: Mapping[int, float] = field(default_factory=dict)

    @cached_property
    def spots(self) -> dict[int, tuple[int, int]]:
        """Each pile's column and row in the picture, in reading order."""
        return {
            int(pile): (column, row)
            for row, line in enumerate(self.picture.strip().splitlines())
            for column, pile in enumerate(line.split())
            if pile != "."
        }


def grid(columns: int, rows: int) -> Layout:
    """Piles in reading order."""
    lines = (range(row * columns, (row + 1) * columns) for row in range(rows))
    return Layout("\n".join(" ".join(map(str, line)) for line in lines))
