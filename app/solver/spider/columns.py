"""Spider's columns as stacks of runs, made for searching.

A column never changes, and remembers what it becomes under each run. So a search builds and weighs
each column once, and two columns with the same cards are the same object.

Dailies rest on how a column is weighed and named: see `beam.py`.
"""

from app.engine.cards import RANKS, Card, value_of
from app.engine.table import DOWN, Cards, Table
from app.solver.spider.weights import Weights

COLUMNS = 10
ACE, KING = 1, 13

Run = tuple[str, int, int]  # a suit, and the values of the highest card and the lowest


class Column:
    """A run, on the column that is `under` it. With no run, it is empty or shows no card."""

    __slots__ = (
        "_with",
        "face_down",
        "high",
        "is_knot",
        "knots",
        "low",
        "name",
        "plain_points",
        "points",
        "size",
        "suit",
        "tangle",
        "uncovered",
        "under",
        "weights",
    )

    def __init__(self, weights: Weights) -> None:
        """An empty column."""
        self.weights = weights
        self.suit, self.high, self.low = "", 0, 0
        self.under = self
        self.uncovered = self  # what it becomes when nothing lies on it: a card may turn up
        self.name = ""  # spells out what shows
        self.size = self.face_down = 0
        # A knot is a card on any but the next higher one. Once undone, no move can tie it again.
        self.is_knot = False  # of the run's highest card
        self.knots = 0
        self.tangle = 0
        self.plain_points = 0  # without those for the tangle and the top card
        self.points = 0
        self._with: dict[Run, Column] = {}

    def plus(self, run: Run) -> "Column":
        """The column once the run is put on it, and any run from King to Ace has left."""
        column = self._with.get(run)
        if column is None:
            suit, high, low = run
            if suit == self.suit and high + 1 == self.low:
                column = self.under.plus((suit, self.high, low))
            elif high == KING and low == ACE:
                column = self.uncovered
            else:
                column = self._under(suit, high, low)
            self._with[run] = column
        return column

    def without(self, high: int) -> "Column":
        """The column once the card of that value has left its run, with the cards on it."""
        if high == self.high:
            return self.under.uncovered
        return self.under.plus((self.suit, self.high, high + 1))

    def plus_face_down(self, card: Card) -> "Column":
        """For a column that shows no card. A card that is not known can't be played later."""
        weights = self.weights
        column = Column(weights)
        column.name = self.name + DOWN
        column.size = column.face_down = column.knots = self.size + 1
        column.tangle = weights.tangle_of_a_column
        column.plain_points = self.plain_points + weights.card + weights.face_down
        column.points = column.plain_points + column._tangle_points() + weights.just_turned
        if card != DOWN:
            column.uncovered = self.plus(run_of(card))
        return column

    def _under(self, suit: str, high: int, low: int) -> "Column":
        """A new column, in which the run lies on this one without joining it."""
        weights, length = self.weights, high - low + 1
        column = Column(weights)
        column.suit, column.high, column.low, column.under = suit, high, low, self
        column.name = self.name + RANKS[high - 1] + RANKS[low - 1] + suit
        column.size, column.face_down = self.size + length, self.face_down
        column.is_knot = self.size > 0 and self.low != high + 1
        column.knots = self.knots + column.is_knot
        points, tangle = self._price_of_holding(high)
        column.tangle = self.tangle + tangle
        points += weights.card * length - weights.long_run * length * length // 16
        column.plain_points = self.plain_points + points
        column.points = column.plain_points + column._tangle_points()
        if low == ACE:
            column.points += weights.ace_on_top
        return column

    def _price_of_holding(self, high: int) -> tuple[int, int]:
        """The points and the tangle for a run that starts with that value, and lies here."""
        weights, is_king = self.weights, high == KING
        if not self.size:
            points = weights.on_the_table + is_king * weights.king_on_the_table
            return points, weights.tangle_of_a_column
        if self.low == high + 1:
            return weights.on_another_suit, weights.tangle_on_another_suit
        if self.low:
            points = weights.out_of_order + (high >= self.low) * weights.above_its_base
            tangle = weights.tangle_out_of_order
        else:
            points, tangle = weights.on_face_down, weights.tangle_on_face_down
        if is_king:
            return points + weights.king_out_of_order, tangle + weights.tangle_of_a_king
        return points, tangle

    def _tangle_points(self) -> int:
        weights, tangle = self.weights, self.tangle
        points = weights.worst_tangle * tangle // (tangle + weights.half_tangle)
        if self.face_down:
            burial = tangle - weights.tangle_of_a_column
            points += weights.worst_burial * burial // (burial + weights.half_tangle)
        return points


Columns = tuple[Column, ...]


def run_of(card: Card) -> Run:
    return card[1], value_of(card), value_of(card)


def columns_of(table: Table, weights: Weights) -> Columns:
    """The columns of a table, or of a view."""
    empty, columns = Column(weights), []
    for cards, unseen in zip(table.piles[:COLUMNS], table.unseen, strict=False):
        column = empty
        for card in cards[:unseen]:
            column = column.plus_face_down(card)
        for card in cards[unseen:]:
            column = column.plus(run_of(card))
        columns.append(column)
    return tuple(columns)


def rows_of(table: Table) -> list[Cards]:
    """The rows that are still to be dealt, the next one first."""
    stock = table.piles[COLUMNS][::-1]
    return [stock[start : start + COLUMNS] for start in range(0, len(stock), COLUMNS)]


def points_of(columns: Columns) -> int:
    return sum([column.points for column in columns])


def in_any_order(columns: Columns) -> Columns:
    """A key that is the same wherever each column lies. Only a known row makes that matter."""
    return tuple(sorted(columns, key=id))
