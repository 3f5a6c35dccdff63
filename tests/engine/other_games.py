"""Games that Monte doesn't offer, written with the engine's parts to prove that those suffice."""

from app.engine.cards import RANKS
from app.engine.layout import Layout, grid
from app.engine.piles import (
    ANY_CARD,
    DOWN_IN_ALTERNATE_COLOURS,
    DOWN_IN_SUIT,
    KINGS,
    Build,
    Pile,
    cell,
    column,
    foundations,
    grid_place,
    stock_pile,
    waste_pile,
)
from app.engine.removals import Outranked, Pairs
from app.engine.solitaire import Solitaire
from app.engine.stocks import DealRow, Draw


class FreeCell(Solitaire):
    slug = name = "freecell"
    columns = (column(DOWN_IN_ALTERNATE_COLOURS, ANY_CARD, lifts=DOWN_IN_ALTERNATE_COLOURS),) * 8
    piles = (*columns, *[cell()] * 4, *foundations())
    layout = Layout("8 9 10 11 12 13 14 15\n0 1 2 3 4 5 6 7", height=5)
    dealt_up = tuple(card % 8 for card in range(52))
    runs_need_room = True


class Spider(Solitaire):
    slug = name = "spider-2"
    pack = tuple(rank + suit for suit in "SSHH" * 2 for rank in RANKS)
    piles = (
        *[column(Build((-1,)), ANY_CARD, DOWN_IN_SUIT, clears=DOWN_IN_SUIT)] * 10,
        stock_pile(),
    )
    layout = Layout("0 1 2 3 4 5 6 7 8 9", height=6)
    dealt_down = (*range(10),) * 4 + (0, 3, 6, 9)
    dealt_up = range(10)
    stock = DealRow(needs_no_gap=True)


def below(place):
    """The two places that cover one in a pyramid."""
    row = next(row for row in range(1, 8) if place < row * (row + 1) // 2)
    return (place + row, place + row + 1) if row < 7 else ()


class Pyramid(Solitaire):
    slug = name = "pyramid"
    piles = (
        *[grid_place(covered_by=below(place)) for place in range(28)],
        Pile("stock", shows=1, must_empty=False),
        Pile("waste", shows=1, must_empty=False),
    )
    layout = grid(6, 5)
    dealt_up = (*range(28), 29)
    removes = Pairs(total=13)
    stock = Draw(redeals=2)


class TriPeaks(Solitaire):
    slug = name = "tripeaks"
    left_covers = (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))
    piles = (
        *[grid_place(covered_by=(left, left + 1)) for left in left_covers],
        *[grid_place()] * 10,
        Pile("waste", Build((-1, 1), wraps=True), (), "none", word="waste", must_empty=False),
        Pile("stock", lifts="none", shows=0, must_empty=False),
    )
    layout = grid(6, 5)
    dealt_down = range(18)
    dealt_up = range(18, 29)
    stock = Draw(redeals=0)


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


OTHER_GAMES = {
    game.slug: game() for game in (FreeCell, Spider, Pyramid, TriPeaks, AcesUp, LooseKlondike)
}
