"""Klondike: seven columns built down in alternating colours, and a stock that comes round."""

from typing import ClassVar

from app.engine.layout import Layout
from app.engine.piles import (
    DOWN_IN_ALTERNATE_COLOURS,
    KINGS,
    column,
    foundations,
    stock_pile,
    waste_pile,
)
from app.engine.scoring import Scoring
from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw

COLUMNS = (column(DOWN_IN_ALTERNATE_COLOURS, starts=KINGS, lifts="any"),) * 7


class Klondike(Solitaire):
    slug = "klondike"
    name = "Klondike"
    other_names = "Solitaire, Patience, Solitario, Klondike 1, Klondike Draw One"
    emblem = ("KS QH JC*", "cascade")

    piles = (*COLUMNS, waste_pile(), *foundations(give_back=True), stock_pile())
    layout = Layout(
        """
        12 7 . 8 9 10 11
         0 1 2 3 4  5  6
        """,
        height=4.7,
    )
    tall_layout = Layout(
        """
         0 1 2 3 4  5  6
        12 7 . 8 9 10 11
        """,
        height=4.7,
    )
    wide_layout = Layout(
        """
        12 0 1 2 3 4 5 6  8
         7 . . . . . . .  9
         . . . . . . . . 10
         . . . . . . . . 11
        """,
        height=4.1,
    )
    dealt_down = tuple(pile for row in range(6) for pile in range(6, row, -1))
    dealt_up = range(6, -1, -1)
    stock: ClassVar[Draw] = Draw(cards=1)
    scoring = Scoring(from_waste=5, turned_up=5, sent_home=10, taken_back=-15, stops_at_zero=True)
    has_dead_ends = True


class KlondikeThree(Klondike):
    slug = "klondike-3"
    name = "Klondike Draw 3"
    other_names = "Klondike Draw Three, Klondike Turn 3, Klondike Three"
    variant_of = "klondike"
    emblem = ("4C 9H 2S*", "cascade drawn")

    piles = (*COLUMNS, waste_pile(shows=3), *foundations(give_back=True), stock_pile())
    stock = Draw(cards=3)
