"""Whether the pyramid has partners enough, if any card of the stock could be had at any time.

That needs no knowledge of the stock's order, and what fails here fails in the real game too.

There are six kinds of pair, from Ace with Queen to 6 with 7. A *supply* says how many pairs of each
kind the cards that are left would make, from none to four. It is a number in base 5:

    6-7  5-8  4-9  3-10  2-J  A-Q
     4    4    3    4     4    2     after a 4 with a 9, and two Aces with Queens, have gone

A set of supplies is one big integer, with a bit for each. Shifting it left by a kind's `unit` adds
a pair of that kind to every supply in the set at once.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from app.engine.cards import Card, value_of
from app.engine.games.pyramid import COVERS, PLACES
from app.engine.table import Table
from app.solver.shapes import Shape, free_finder, shape_of

KING = 13
_BASE = 5
_SUPPLIES = _BASE**6
_ANY_SUPPLY = (1 << _SUPPLIES) - 1
# By a card's value: what a pair with that card counts for in a supply.
UNIT: dict[int, int] = {value: _BASE ** (min(value, KING - value) - 1) for value in range(1, KING)}

free_places = free_finder(COVERS)


def _with_room(unit: int) -> int:
    """The supplies that have fewer than four pairs of one kind."""
    four_in_five = (1 << unit * (_BASE - 1)) - 1
    return sum(four_in_five << start for start in range(0, _SUPPLIES, unit * _BASE))


_WITH_ROOM = {unit: _with_room(unit) for unit in UNIT.values()}


def supply_of(table: Table) -> int:
    counts = Counter([value_of(card) for cards in table.piles for card in cards])
    return sum(min(counts[low], counts[KING - low]) * UNIT[low] for low in range(1, 7))


class Removal(NamedTuple):
    """Taking two free cards of the pyramid, or one with a partner from the stock or the waste."""

    places: tuple[int, ...]
    partner: int  # the value that it needs from outside the pyramid, or 0
    unit: int
    left: Shape  # once any Kings that it frees have gone too
    enough: int  # the supplies with which that can be cleared


class Partners:
    """What is known of one pyramid's shapes. It is worked out when it is first asked for."""

    def __init__(self, values: tuple[int, ...]) -> None:
        self._values = values
        self._kings = sum(1 << place for place, value in enumerate(values) if value == KING)
        self._removals: dict[Shape, list[Removal]] = {}
        self._enough: dict[Shape, int] = {0: _ANY_SUPPLY}

    def without_kings(self, shape: Shape) -> Shape:
        while shape & self._kings:
            if not (kings := sum([1 << place for place in free_places(shape)]) & self._kings):
                break
            shape ^= kings
        return shape

    def removals(self, shape: Shape) -> list[Removal]:
        """For a shape with no free King. Pairs within the pyramid come first."""
        if shape not in self._removals:
            free, values = free_places(shape), self._values
            pairs = [(a, b) for a, b in combinations(free, 2) if values[a] + values[b] == KING]
            found = [self._removal(shape, pair, 0) for pair in pairs]
            found += [self._removal(shape, (place,), KING - values[place]) for place in free]
            self._removals[shape] = [removal for removal in found if removal.enough]
        return self._removals[shape]

    def _removal(self, shape: Shape, places: tuple[int, ...], partner: int) -> Removal:
        left = self.without_kings(shape & ~(1 << places[0] | 1 << places[-1]))
        return Removal(places, partner, UNIT[self._values[places[0]]], left, self.enough(left))

    def enough(self, shape: Shape) -> int:
        """The supplies with which a shape that has no free King can be cleared."""
        if shape not in self._enough:
            supplies = 0
            for removal in self.removals(shape):
                supplies |= (removal.enough & _WITH_ROOM[removal.unit]) << removal.unit
            self._enough[shape] = supplies
        return self._enough[shape]


of_values = lru_cache(maxsize=4)(Partners)  # each is up to 4 MB


def partners_of(table: Table) -> Partners:
    return of_values(tuple(value_of(it[0]) if it else 0 for it in table.piles[:PLACES]))


def has_partners(table: Table, without: Sequence[Card] = ()) -> bool:
    """Whether the pyramid has partners enough, once any cards named have gone."""
    partners = partners_of(table)  # of the table as it is, so that its moves share the work
    piles = tuple(tuple(card for card in cards if card not in without) for cards in table.piles)
    rest = table._replace(piles=piles)
    shape = partners.without_kings(shape_of(rest, COVERS))
    return bool(partners.enough(shape) >> supply_of(rest) & 1)
