"""Monte Carlo: remove touching cards of equal rank from a 5×5 grid."""

from typing import ClassVar

from app.engine.grid import GAP, Grid
from app.engine.moves import STOCK, Move, cards_of, pair
from app.engine.phrases import Phrase
from app.engine.rules import Rules, View

WIDTH = 5
CELLS = WIDTH * WIDTH

# Every two cells that share a side or a corner, in reading order.
TOUCHING = tuple(
    (a, b)
    for a in range(CELLS)
    for b in range(a + 1, CELLS)
    if b // WIDTH - a // WIDTH <= 1 and abs(b % WIDTH - a % WIDTH) <= 1
)


class MonteCarlo(Rules[Grid]):
    slug = "monte-carlo"
    name = "Monte Carlo"
    other_names: ClassVar[tuple[str, ...]] = (
        "Weddings",
        "Double and Quits",
        "Good Neighbors",
        "Good Neighbours",
    )
    columns = WIDTH
    landing = tuple(range(CELLS))
    touching = TOUCHING
    grade_limits = (3, 7)  # for subclasses: the solver has a sharper measure of this game itself

    def deal(self, number: int) -> Grid:
        return Grid.deal(number, CELLS)

    def moves(self, state: Grid) -> list[Move]:
        moves = self.removals(state)
        cells = state.cells
        if GAP in cells and (state.stock or any(cells[cells.index(GAP) :])):
            moves.append(STOCK)
        return moves

    def removals(self, state: Grid) -> list[Move]:
        cells = state.cells
        ranks = [card[:1] for card in cells]
        wanted = list(map(self.wants.get, ranks))
        return [pair(cells[a], cells[b]) for a, b in TOUCHING if wanted[a] == ranks[b]]

    def apply(self, state: Grid, move: Move) -> Grid:
        return state.packed().refilled() if move == STOCK else state.without(cards_of(move))

    def view(self, state: Grid) -> View:
        return state.view()

    def imagine(self, view: View) -> Grid:
        return Grid.imagine(view)

    def upcoming(self, state: Grid) -> list[Move]:
        return self.removals(state.packed())

    def stock_refusal(self) -> Phrase:
        return Phrase("no gaps")
