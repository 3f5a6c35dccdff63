"""Two games that have no specialist, written with the engine's parts."""

from app.engine.layout import Layout
from app.engine.piles import (
    ANY_CARD,
    DOWN_IN_ALTERNATE_COLOURS,
    KINGS,
    column,
    foundations,
    stock_pile,
)
from app.engine.removals import Outranked
from app.engine.solitaire import Solitaire
from app.engine.stocks import DealRow


class Yukon(Solitaire):
    slug = "yukon"
    name = "Yukon"

    piles = (*[column(DOWN_IN_ALTERNATE_COLOURS, starts=KINGS, lifts="any")] * 7, *foundations())
    layout = Layout(". . . 7 8 9 10\n0 1 2 3 4 5 6", height=5)
    dealt_down = tuple(pile for row in range(1, 7) for pile in range(row, 7))
    dealt_up = (0, *[*range(1, 7)] * 5)


class AcesUp(Solitaire):
    slug = "aces-up"
    name = "Aces Up"

    piles = (*[column(starts=ANY_CARD)] * 4, stock_pile())
    layout = Layout("4 0 1 2 3", height=4)
    dealt_up = range(4)
    removes = Outranked("23456789TJQKA")
    stock = DealRow()
    cards_that_stay = 4


YUKON, ACES_UP = Yukon(), AcesUp()
