"""Simple Pairs: any two of nine cards with the same rank, and their cells refill at once."""

from itertools import combinations

from app.engine.grid import Grid
from app.engine.moves import Move, cards_of, pair
from app.engine.phrases import Phrase
from app.engine.rules import Rules, View


class SimplePairs(Rules[Grid]):
    slug = "simple-pairs"
    name = "Simple Pairs"
    other_names = ("Pairs",)
    columns = 3
    takes_skill = False

    def deal(self, number: int) -> Grid:
        return Grid.deal(number, self.columns**2)

    def moves(self, state: Grid) -> list[Move]:
        cards = filter(None, state.cells)
        return [pair(one, other) for one, other in combinations(cards, 2) if one[0] == other[0]]

    def apply(self, state: Grid, move: Move) -> Grid:
        return state.without(cards_of(move)).refilled()

    def view(self, state: Grid) -> View:
        return state.view()

    def imagine(self, view: View) -> Grid:
        return Grid.imagine(view)

    def stock_refusal(self) -> Phrase:
        return Phrase("stock deals itself")
