"""An exact search of TriPeaks, with every card known.

The peaks have only some 23,000 shapes. A *sweep* goes through them in layers, each with one card
fewer than the last. For each shape, and each card that can have been played last, it keeps the
*times* at which that can happen: a bit for each number of turns of the stock.

    turns   5 4 3 2 1 0
    times   1 0 0 1 0 0     after two turns, or after five

So one step deals with every way of using the stock. A narrow sweep keeps only the best few shapes
of each layer, and finds most wins. Only one that leaves out nothing proves a loss.
"""

from math import inf

from app.engine.games.tripeaks import COVERS, PLACES, TriPeaks
from app.engine.moves import STOCK, Move
from app.engine.table import Table
from app.solver.answers import OutOfBudget
from app.solver.shapes import Shape, shape_of
from app.solver.tripeaks.position import NEIGHBOURS, free_places, rank_of, ranks_in

_WIDTHS = (3, 30, 300, inf)  # the shapes in a layer, for each sweep in turn
_START = PLACES  # stands for the waste's top card, where no card has been played yet

Times = int
Arrivals = dict[int, Times]  # at one shape, by the place that was played last
Layer = dict[Shape, Arrivals]


def _earliest(arrivals: Arrivals) -> Times:
    """Only the lowest bit of all their times."""
    return min([times & -times for times in arrivals.values()])


def _lateness(entry: tuple[Shape, Arrivals]) -> int:
    """A shape promises more if it takes few turns, and has many cards free."""
    shape, arrivals = entry
    return _earliest(arrivals).bit_length() - len(free_places(shape))


class _Search:
    def __init__(self, rules: TriPeaks, table: Table, budget: float) -> None:
        self._table, self._budget = table, budget
        tops = (table.piles[rules.waste_pile][-1], *reversed(table.piles[rules.stock_pile]))
        self._ranks = (*ranks_in(table), rank_of(tops[0]))
        # By place: the times at which its card would go on the card that has just been turned.
        self._chances = [
            sum(1 << time for time, top in enumerate(map(rank_of, tops)) if top in NEIGHBOURS[rank])
            for rank in self._ranks
        ]

    def win(self) -> list[Move] | None:
        for width in _WIDTHS:
            layers: list[Layer] = [{shape_of(self._table, COVERS): {_START: 1}}]
            is_whole = True
            while layer := layers[-1]:
                if 0 in layer:
                    return self._moves(layers)
                if len(layer) > width:
                    is_whole, layer = (
                        False,
                        dict(sorted(layer.items(), key=_lateness)[: int(width)]),
                    )
                layers.append(self._after(layer))
            if is_whole:
                break
        return None

    def _after(self, layer: Layer) -> Layer:
        self._budget -= len(layer)
        if self._budget < 0:
            raise OutOfBudget
        ranks, reached = self._ranks, Layer()
        for shape, arrivals in layer.items():
            later = -2 * _earliest(arrivals)  # every bit above that one
            for place in free_places(shape):
                times, goes_on = self._chances[place] & later, NEIGHBOURS[ranks[place]]
                for last, then in arrivals.items():
                    if ranks[last] in goes_on:
                        times |= then
                if times:
                    reached.setdefault(shape ^ 1 << place, {})[place] = times
        return reached

    def _moves(self, layers: list[Layer]) -> list[Move]:
        """Trace a win backward, from the empty shape."""
        moves: list[Move] = []
        shape, arrivals = 0, layers[-1][0]
        time = _earliest(arrivals)
        for layer in reversed(layers[:-1]):
            place = next(it for it, times in arrivals.items() if times & time)
            moves.append(f"{self._table.piles[place][0]}>waste")
            shape |= 1 << place
            goes_on = NEIGHBOURS[self._ranks[place]]
            arrivals = {
                last: times
                for last, times in layer[shape].items()
                if times & time and self._ranks[last] in goes_on
            }
            if not arrivals:  # it went on a card from the stock
                arrivals = layer[shape]
                moves += [STOCK] * (time.bit_length() - _earliest(arrivals).bit_length())
                time = _earliest(arrivals)
        return moves[::-1]


def winning_moves(rules: TriPeaks, table: Table, budget: float) -> list[Move] | None:
    """A win; or None, which proves that there is none. The budget counts shapes."""
    return _Search(rules, table, budget).win()
