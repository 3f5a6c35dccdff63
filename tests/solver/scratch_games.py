"""Two games that have no specialist, to try the general solver on."""

from app.engine.layout import Layout
from app.engine.piles import (
    DOWN_IN_ALTERNATE_COLOURS,
    KINGS,
    column,
    foundations,
)
from app.engine.solitaire import Solitaire
from tests.engine.other_games import OTHER_GAMES


class Yukon(Solitaire):
    slug = "yukon"
    name = "Yukon"

    piles = (*[column(DOWN_IN_ALTERNATE_COLOURS, starts=KINGS, lifts="any")] * 7, *foundations())
    layout = Layout(". . . 7 8 9 10\n0 1 2 3 4 5 6", height=5)
    dealt_down = tuple(pile for row in range(1, 7) for pile in range(row, 7))
    dealt_up = (0, *[*range(1, 7)] * 5)


YUKON, ACES_UP = Yukon(), OTHER_GAMES["aces-up"]
