"""Games that Monte doesn't offer, written with the engine's parts to prove that those suffice."""

from app.engine.layout import Layout
from app.engine.piles import (
    ANY_CARD,
    DOWN_IN_ALTERNATE_COLOURS,
    KINGS,
    column,
    foundations,
    stock_pile,
    waste_pile,
)
from app.engine.removals import Outranked
from app.engine.solitaire import Solitaire
from app.engine.stocks import DealRow, Draw


class AcesUp(Solitaire):
    slug = name = "aces-up"
    piles = (*[column(starts=ANY_CARD)] * 4, stock_pile())
    layout = Layout("4 0 1 2 3", height=4)
    dealt_up = range(4)
    removes = Outranked("23456789TJQKA")
    stock = DealRow()
    cards_that_stay = 4


class LooseKlondike(Solitaire):
    """Its columns are dealt face up, so they are not runs, and the waste is turned over once."""

    slug = name = "loose-klondike"
    columns = (column(DOWN_IN_ALTERNATE_COLOURS, KINGS, lifts="any"),) * 7
    piles = (*columns, waste_pile(), *foundations(), stock_pile())
    layout = Layout("12 7 . 8 9 10 11\n0 1 2 3 4 5 6", height=5)
    dealt_up = (*range(7),) * 6
    stock = Draw(redeals=1)
    has_dead_ends = True


OTHER_GAMES = {game.slug: game() for game in (AcesUp, LooseKlondike)}
