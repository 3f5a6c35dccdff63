"""FreeCell: eight open columns, and four cells that hold a card each."""

from app.engine.layout import Layout
from app.engine.piles import ANY_CARD, DOWN_IN_ALTERNATE_COLOURS, cell, column, foundations
from app.engine.solitaire import Solitaire

COLUMN = column(DOWN_IN_ALTERNATE_COLOURS, starts=ANY_CARD, lifts=DOWN_IN_ALTERNATE_COLOURS)


class FreeCell(Solitaire):
    slug = "freecell"
    name = "FreeCell"
    other_names = "Carta Blanca"
    emblem = ("9C 8D 7S*", "cascade open")

    piles = (*[COLUMN] * 8, *[cell()] * 4, *foundations())
    layout = Layout(
        """
        8 9 10 11 12 13 14 15
        0 1  2  3  4  5  6  7
        """,
        height=5.2,
    )
    wide_layout = Layout(
        """
         8 0 1 2 3 4 5 6 7 12
         9 . . . . . . . . 13
        10 . . . . . . . . 14
        11 . . . . . . . . 15
        """,
        height=4.1,
    )
    dealt_up = tuple(card % 8 for card in range(52))
    runs_need_room = True
    can_stall = True
    sends_cards_home = True
    shows_deal_number = True
