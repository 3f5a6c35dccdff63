"""Nestor: pair off the ends of eight columns and four reserve cards."""

from collections import deque
from itertools import combinations

from app.engine.cards import Card
from app.engine.deals import shuffles
from app.engine.moves import Move, cards_of, pair
from app.engine.rules import Rules, View

COLUMNS = 8
ROWS = 6

# The columns, then each reserve card by itself; buried cards first.
Piles = tuple[tuple[Card, ...], ...]


def lay_out(shuffled: tuple[Card, ...]) -> Piles | None:
    """None if the pack jams: every card left would repeat a rank in the next column."""
    pack = deque(shuffled)
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for column in columns * ROWS:
        ranks = {card[0] for card in column}
        passed = next((i for i, card in enumerate(pack) if card[0] not in ranks), None)
        if passed is None:
            return None
        pack.rotate(-passed)
        column.append(pack.popleft())
    return (*map(tuple, columns), *((card,) for card in pack))


class Nestor(Rules[Piles]):
    slug = "nestor"
    name = "Nestor"
    columns = COLUMNS

    def deal(self, number: int) -> Piles:
        return next(filter(None, map(lay_out, shuffles(number))))

    def moves(self, state: Piles) -> list[Move]:
        free = [pile[-1] for pile in state if pile]
        return [pair(one, other) for one, other in combinations(free, 2) if one[0] == other[0]]

    def apply(self, state: Piles, move: Move) -> Piles:
        cards = cards_of(move)
        return tuple([pile[:-1] if pile and pile[-1] in cards else pile for pile in state])

    def view(self, state: Piles) -> View:
        return View(state, "")

    def imagine(self, view: View) -> Piles:
        return view.piles

    def worth_trying(self, state: Piles) -> list[Move]:
        """With no card of its rank still buried, a pair has nothing to wait for."""
        moves = self.moves(state)
        buried = {card[0] for pile in state for card in pile[:-1]}
        return [move for move in moves if move[0] not in buried][:1] or moves
