"""TriPeaks: clear three peaks onto the waste, one rank up or down at a time."""

from app.engine.layout import Layout
from app.engine.piles import Build, Pile, grid_place
from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw

PLACES = 28
# For each place, the two that lie over it.
COVERS = (
    *((left, left + 1) for left in (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))),
    *[()] * 10,
)
UP_OR_DOWN = Build(steps=(-1, 1), wraps=True)
PICTURE = """
     .  .  .  0  .  .  .  .  .  1  .  .  .  .  .  2  .  .  .
     .  .  3  .  4  .  .  .  5  .  6  .  .  .  7  .  8  .  .
     .  9  . 10  . 11  . 12  . 13  . 14  . 15  . 16  . 17  .
    18  . 19  . 20  . 21  . 22  . 23  . 24  . 25  . 26  . 27
     .
     .
     .  .  .  .  .  . 29  .  .  .  .  . 28  .  .  .  .  .  .
"""


class TriPeaks(Solitaire):
    slug = "tripeaks"
    name = "TriPeaks"
    other_names = "Three Peaks, Triple Peaks, 3 Peaks, Tres Picos"
    emblem = ("## 8C 9H*", "peak snowy")

    piles = (
        *map(grid_place, COVERS),
        Pile("waste", UP_OR_DOWN, lifts="none", shows=1, word="waste", must_empty=False),
        Pile("stock", lifts="none", shows=0, must_empty=False),
    )
    layout = Layout(PICTURE, height=4.7, step=(0.5, 0.5), enlarged={28: 1.2, 29: 1.2})
    tall_layout = Layout(PICTURE, height=7.4, step=(0.5, 0.8), enlarged={28: 2, 29: 2})
    dealt_down = range(18)
    dealt_up = range(18, 29)
    stock = Draw(redeals=0)
    counts_runs = True
