"""A grid of single cards with a stock beside it."""

from typing import NamedTuple

from app.engine.cards import SUITS, Card
from app.engine.deals import shuffled
from app.engine.rules import View

GAP = ""


class Grid(NamedTuple):
    cells: tuple[Card, ...]  # in reading order; GAP where a card has left
    stock: tuple[Card, ...]  # the next card first

    @classmethod
    def deal(cls, number: int, size: int) -> "Grid":
        pack = shuffled(number)
        return cls(pack[:size], pack[size:])

    @classmethod
    def imagine(cls, view: View) -> "Grid":
        """With the stock in order of rank. Suits play no part, so any that is not showing does."""
        cells = tuple(["".join(pile) for pile in view.piles])
        stock: list[Card] = []
        for rank in view.unseen:
            stock.append(next(c for s in SUITS if (c := rank + s) not in (*cells, *stock)))
        return cls(cells, tuple(stock))

    def without(self, cards: list[Card]) -> "Grid":
        cells = list(self.cells)
        for card in cards:
            cells[cells.index(card)] = GAP
        return Grid(tuple(cells), self.stock)

    def packed(self) -> "Grid":
        """With every gap moved to the end."""
        cards = tuple(filter(None, self.cells))
        return Grid(cards + (GAP,) * (len(self.cells) - len(cards)), self.stock)

    def refilled(self) -> "Grid":
        """With the gaps filled from the stock, in reading order, as far as it lasts."""
        stock = iter(self.stock)
        cells = tuple([card or next(stock, GAP) for card in self.cells])
        return Grid(cells, tuple(stock))

    def view(self) -> View:
        return View(
            tuple([(card,) if card else () for card in self.cells]),
            "".join(sorted([card[0] for card in self.stock])),
        )
