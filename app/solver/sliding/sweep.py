"""Every position that play can reach, found a set at a time. It proves a large game lost.

A lost game is large when several parts of the grid can each be played in many ways, since a search
meets every combination. But a removal never moves the cards before it. So what can become of the
cards from some cell on is worked out once, whatever lies before them.
"""

from app.engine.games.monte_carlo import CELLS, TOUCHING
from app.solver.sliding.packed import Packing
from app.solver.sliding.sets import EMPTY, END, PLACE, Sets

_FIRST_PLACE = (1 << PLACE) - 1
# For each cell, the later ones that it touches: as places, counted from the next cell.
_TOUCHES = [
    sum(1 << PLACE * (b - a - 1) for a, b in TOUCHING if a == cell) for cell in range(CELLS)
]


class Sweep:
    """One that runs out of budget keeps its work, and goes on from there when asked again."""

    def __init__(self, packing: Packing) -> None:
        self.sets = Sets()
        self._lone = packing.lone
        # For each cell and rank, the partners that would touch a card there.
        self._partners = [
            [places << wanted if wanted < PLACE else 0 for wanted in packing.wanted[:PLACE]]
            for places in _TOUCHES
        ]
        self._reached: list[dict[int, int]] = [{} for _ in range(CELLS)]
        self._finished: list[dict[int, int]] = [{} for _ in range(CELLS)]

    def can_win(self, ranks: bytes) -> bool:
        return END in self.sets.tables[self.reach(self.sets.only(ranks), 0)]

    def reach(self, cards: int, cell: int) -> int:
        """All that a set can become, if it lies from this cell on and no earlier card is taken."""
        if cell == CELLS or not cards:
            return cards
        if (found := self._reached[cell].get(cards)) is None:
            sets, table = self.sets, {}
            for rank, rest in sets.tables[cards].items():
                table[rank] = self.reach(rest, cell + 1)
            found = cards if table == sets.tables[cards] else sets.of(table)
            if taken := self._take_first(table, cell):
                found = sets.union(found, self.reach(taken, cell))
            self._reached[cell][cards] = found
        return found

    def _take_first(self, table: dict[int, int], cell: int) -> int:
        """What is left by the rounds that begin with the card in this cell."""
        sets, found = self.sets, EMPTY
        for rank, rest in table.items():
            if rank in self._lone:
                found = sets.union(found, rest)
            partners = self._partners[cell][rank] & sets.ahead[rest]
            while partners:
                partner = partners & -partners
                partners ^= partner
                found = sets.union(found, self._finish(rest, cell + 1, partner))
        return found

    def _finish(self, cards: int, cell: int, owed: int) -> int:
        """What is left once a round has taken the partners that it owes, at their places.

        More pairs may begin while any is owed: these are the `overlapping_sets`. A lone card is
        left, as it can just as well go in the next round.
        """
        sets = self.sets
        later = owed >> PLACE
        if due := owed & _FIRST_PLACE:
            rest = sets.tables[cards][due.bit_length() - 1]
            if not later:
                return rest
            return (
                self._finish(rest, cell + 1, later) if later & sets.ahead[rest] == later else EMPTY
            )
        key = owed << 30 | cards
        if (found := self._finished[cell].get(key)) is None:
            found, kept = EMPTY, {}
            for rank, rest in sets.tables[cards].items():
                ahead = sets.ahead[rest]
                if later & ahead != later:
                    continue
                if left := self._finish(rest, cell + 1, later):
                    kept[rank] = left
                    partners = self._partners[cell][rank] & ahead
                    while partners:
                        partner = partners & -partners
                        partners ^= partner
                        if not later >> (partner.bit_length() - 1 & -PLACE) & _FIRST_PLACE:
                            found = sets.union(found, self._finish(rest, cell + 1, later | partner))
            if kept:
                found = sets.union(found, sets.of(kept))
            self._finished[cell][key] = found
        return found
