"""Nestor: pair off the ends of eight columns and four reserve cards."""

from collections import deque

from app.engine.cards import Card
from app.engine.layout import Layout
from app.engine.piles import column, reserve
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.table import Cards, Table

COLUMNS = 8
ROWS = 6


class Nestor(Solitaire):
    slug = "nestor"
    name = "Nestor"
    emblem = ("QC. 3H. 9S. 6D. 8D. KS. 2H. 5C* 4S. JS 7C. -- 5D* -- AH --", "columns")

    piles = (*[column()] * COLUMNS, *[reserve()] * 4)
    layout = Layout(
        """
        0 1 2 3  4  5 6 7
        . . 8 9 10 11 . .
        """,
        height=4.15,
    )
    removes = Pairs()
    has_levels = False

    def deal(self, number: int) -> Table:
        return self.table_of(next(filter(None, map(lay_out, self.shuffles(number)))))


def lay_out(shuffled: Cards) -> list[list[Card]] | None:
    """Deals row by row. A card that would repeat a rank in its column goes under the pack.

    Returns None if the pack jams, because every card that is left would.
    """
    pack = deque(shuffled)
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for cards in columns * ROWS:
        ranks = {card[0] for card in cards}
        passed = next((index for index, card in enumerate(pack) if card[0] not in ranks), None)
        if passed is None:
            return None
        pack.rotate(-passed)
        cards.append(pack.popleft())
    return columns + [[card] for card in pack]
