"""Pyramid: take a pyramid of cards apart, in pairs that add up to 13."""

from app.engine.layout import Layout
from app.engine.piles import Pile, grid_place
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw

PLACES = 28
# For each place, the two below it. Row 1 is the top, and has one place.
COVERS = tuple(
    (place + row, place + row + 1) if row < 7 else ()
    for place, row in enumerate(row for row in range(1, 8) for _ in range(row))
)


class Pyramid(Solitaire):
    slug = "pyramid"
    name = "Pyramid"
    other_names = "Pirámide, Solitario Pirámide, Relaxed Pyramid"
    emblem = ("KD 6S* 7H*", "peak")

    piles = (
        *map(grid_place, COVERS),
        Pile("stock", shows=1, must_empty=False),
        Pile("waste", shows=1, must_empty=False),
    )
    layout = Layout(
        """
         . 29  .  .  .  .  0  .  .  .  . 28  .
         .  .  .  .  .  1  .  2  .  .  .  .  .
         .  .  .  .  3  .  4  .  5  .  .  .  .
         .  .  .  6  .  7  .  8  .  9  .  .  .
         .  . 10  . 11  . 12  . 13  . 14  .  .
         . 15  . 16  . 17  . 18  . 19  . 20  .
        21  . 22  . 23  . 24  . 25  . 26  . 27
        """,
        step=(0.5, 0.52),
    )
    tall_layout = Layout(
        """
         .  .  .  .  .  .  0  .  .  .  .  .  .
         .  .  .  .  .  1  .  2  .  .  .  .  .
         .  .  .  .  3  .  4  .  5  .  .  .  .
         .  .  .  6  .  7  .  8  .  9  .  .  .
         .  . 10  . 11  . 12  . 13  . 14  .  .
         . 15  . 16  . 17  . 18  . 19  . 20  .
        21  . 22  . 23  . 24  . 25  . 26  . 27
         .
         .  .  .  . 29  .  .  . 28  .  .  .  .
        """,
        height=6.3,
        step=(0.5, 0.6),
    )
    dealt_up = (*range(PLACES), 29)
    removes = Pairs(total=13)
    stock = Draw(redeals=2)
    can_stall = True
