"""An exact search of Pyramid, with every card known.

A step removes one pair, after any turns of the stock that it needs. Kings are no part of it: they
leave as soon as they show, which never does harm.

The *talon* is the waste and the stock as one row, in the order in which they are turned. Its cards
keep their indexes, and a bit for each says whether it is left. The *time* is the pass, and the
index at which the waste ends and the stock begins:

    index   0  1  2  3  4  5
    talon   4  .  9  J  .  2     at time 3, the 9 tops the waste and the Jack tops the stock

Turning the stock reaches any later time. So a step is taken as early as it can be, and cards that
were lost at one time are lost at every later one.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from app.engine.cards import Card, value_of
from app.engine.games.pyramid import COVERS, Pyramid
from app.engine.moves import STOCK, Move, removal
from app.engine.table import Table
from app.solver.answers import OutOfBudget
from app.solver.pyramid.partners import KING, UNIT, partners_of, supply_of
from app.solver.shapes import Shape, shape_of

_A_PASS = 64  # in time: more than a talon has cards

Pair = tuple[Card, ...]


class _Step(NamedTuple):
    """A pair, and the position after it."""

    time: int
    shape: Shape
    talon: int
    supply: int
    places: tuple[int, ...] = ()  # the pair's cards in the pyramid
    indexes: tuple[int, ...] = ()  # and in the talon


class _Search:
    def __init__(self, rules: Pyramid, table: Table, budget: float) -> None:
        self._table, self._budget = table, budget
        self._partners = partners_of(table)
        waste = table.piles[rules.waste_pile]
        self._cards = waste + table.piles[rules.stock_pile][::-1]
        values = list(map(value_of, self._cards))
        self._indexes_of: list[list[int]] = [[] for _ in range(KING + 1)]
        for index, value in enumerate(values):
            self._indexes_of[value].append(index)
        self._talon_pairs = [
            (first, second, UNIT[values[first]])
            for first, second in combinations(range(len(values)), 2)
            if values[first] + values[second] == KING
        ]
        self._end = _A_PASS * (table.redeals + 1)
        self._lost_from: dict[tuple[Shape, int], int] = {}  # the earliest time known to lose
        self.start = _Step(
            time=len(waste),
            shape=self._partners.without_kings(shape_of(table, COVERS)),
            talon=sum(1 << index for index, value in enumerate(values) if value != KING),
            supply=supply_of(table),
        )

    def win(self, position: _Step) -> list[Pair] | None:
        """The pairs of a win, depth first."""
        key = position.shape, position.talon
        if position.time >= self._lost_from.get(key, self._end):
            return None
        if not position.shape:
            return []
        self._budget -= 1
        if self._budget < 0:
            raise OutOfBudget
        steps = sorted(self._pyramid_steps(position), key=lambda step: step.time)
        for step in (*steps, *self._talon_steps(position)):
            if (rest := self.win(step)) is not None:
                in_talon = [self._cards[index] for index in step.indexes]
                return [(*in_talon, *[self._table.piles[it][0] for it in step.places]), *rest]
        self._lost_from[key] = position.time
        return None

    def _pyramid_steps(self, position: _Step) -> Iterator[_Step]:
        time, shape, talon, supply, _, _ = position
        for places, partner, unit, left, enough in self._partners.removals(shape):
            if supply < unit or not enough >> (supply - unit) & 1:
                continue
            if not partner:
                yield _Step(time, left, talon, supply - unit, places)
            for index in self._indexes_of[partner]:
                if talon >> index & 1:
                    then = _time_to_reach(index, talon, time)
                    yield _Step(then, left, talon ^ 1 << index, supply - unit, places, (index,))

    def _talon_steps(self, position: _Step) -> Iterator[_Step]:
        """The top cards of the waste and the stock may pair, which uncovers others."""
        time, shape, talon, supply, _, _ = position
        enough = self._partners.enough(shape)
        for first, second, unit in self._talon_pairs:
            both, stretch = 1 << first | 1 << second, (2 << second) - (1 << first)
            if talon & stretch == both and enough >> (supply - unit) & 1:
                then = _time_to_reach(first, talon, time)
                yield _Step(then, shape, talon ^ both, supply - unit, (), (first, second))


def _time_to_reach(index: int, talon: int, time: int) -> int:
    """When a card of the talon next shows."""
    turned = time % _A_PASS
    if index >= turned:
        return time - turned + index
    waste = talon & ((1 << turned) - 1)
    return time if waste >> index == 1 else time - turned + _A_PASS + index


def winning_pairs(rules: Pyramid, table: Table, budget: float) -> list[Pair] | None:
    """The pairs of a win, in order, each with any card of the talon first; or None.

    Each is the soonest that keeps the win and takes from the pyramid, if any such pair does.
    """
    search = _Search(rules, table, budget)
    return search.win(search.start)


def spelled(rules: Pyramid, table: Table, pairs: list[Pair]) -> list[Move]:
    """The moves that take those pairs, with the Kings and the turns of the stock between them."""
    moves, waiting = [], [removal(*pair) for pair in pairs]
    while legal := rules.moves(table):
        move = rules.automatic_move(table) or (waiting.pop(0) if waiting[0] in legal else STOCK)
        moves.append(move)
        table = rules.apply(table, move)
    return moves
