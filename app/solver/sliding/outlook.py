"""How promising a consolidation looks to someone who cannot see the stock.

The face-up cards alone allow some lines of play, whatever is dealt behind them. Each position on
those lines has a promise: its points, raised as a power of e. Many good lines are safer than one,
so the promise of them all is summed, and that sets the odds of a win.
"""

from itertools import combinations, product
from math import exp
from typing import NamedTuple

from app.engine.games.monte_carlo import CELLS, TOUCHING, WIDTH
from app.solver.sliding.packed import Packing
from app.solver.sliding.weights import FARTHEST, MONTE_CARLO, THIRTEENS, UNIT

# By the number of cards face up: those that the next two to be dealt will touch.
_BESIDE_DEALT = [[a for a, b in TOUCHING if a < size <= b < size + 2] for size in range(CELLS + 1)]
_MOST_LUCK = 0.6  # a better chance of being dealt a pair adds nothing


class _Lines(NamedTuple):
    """The play that is certain from a position."""

    promise: float  # of every position on every line
    length: int  # removals in the longest line
    taken: int  # the ranks that some line removes, as a bit set
    last_pairs: list[tuple[int, int]]  # the cells of those that are face up where the lines start


class Outlook:
    def __init__(self, packing: Packing, unseen: bytes) -> None:
        self._weights = THIRTEENS if packing.lone else MONTE_CARLO
        self._packing = packing
        self._unseen = unseen
        self._partners_in_stock = packing.wanted.translate(bytes(map(unseen.count, range(256))))
        self._partners = [(a, b) for a, b in enumerate(packing.wanted[:14]) if a <= b < 14]
        self._lines: dict[bytes, _Lines | None] = {}

    def chance(self, known: bytes) -> float:
        """Estimates the coach's chance of winning, from the ranks left face up."""
        odds = self.odds(known) * exp(self._weights.edge_for_a_gap * (CELLS - len(known)) / UNIT)
        return odds / (1 + odds)

    def odds(self, known: bytes) -> float:
        """Estimates the odds of winning without trials. They are 0 if the position is locked."""
        if (lines := self._lines_from(known)) is None:
            return 0.0
        weights = self._weights
        points = (
            weights.by_unseen[len(self._unseen) // 2]
            + weights.step_of_the_longest_line * lines.length
            + weights.rank_taken * lines.taken.bit_count()
            + weights.no_removal * (not lines.taken)
        )
        for a, b in lines.last_pairs:
            if not lines.taken >> known[a] & 1:
                is_close = b - a < WIDTH - 1
                points += weights.close_stays[a // WIDTH] if is_close else weights.far_stays
        odds: float = exp(points / UNIT) * lines.promise ** (1 / 3)
        return odds

    def _lines_from(self, known: bytes) -> _Lines | None:
        """Returns None if the position is locked."""
        if known not in self._lines:
            locked = self._packing.is_locked(known, self._unseen)
            self._lines[known] = None if locked else self._follow(known)
        return self._lines[known]

    def _follow(self, known: bytes) -> _Lines:
        weights, removals = self._weights, sorted(self._packing.removals(known))
        points, last_pairs = self._judge(known)
        promise, length, taken = exp(points / UNIT), 0, 0
        for _, a, b in removals:
            taken |= 1 << known[a] | 1 << known[b]
        for _, a, b in removals[: weights.branches * (len(known) > weights.fewest_cards)]:
            if after := self._lines_from(known[:a] + known[a + 1 : b] + known[b + 1 :]):
                promise += after.promise
                length = max(length, after.length + 1)
                taken |= after.taken
        return _Lines(promise, length, taken, last_pairs)

    def _judge(self, known: bytes) -> tuple[float, list[tuple[int, int]]]:
        """Returns a position's points, and the cells of its face-up last pairs."""
        weights, left = self._weights, known + self._unseen
        partners = known.translate(self._partners_in_stock)
        luck = sum([partners[cell] for cell in _BESIDE_DEALT[len(known)]]) / len(self._unseen)
        points = weights.card_gone * (CELLS - len(known)) + weights.luck * min(luck, _MOST_LUCK)
        cells: list[list[int]] = [[] for _ in range(14)]
        for cell, rank in enumerate(known):
            cells[rank].append(cell)
        last_pairs = []
        for rank, partner in self._partners:
            mine, theirs = cells[rank], cells[partner]
            if not self._packing.is_in_last_pair(rank, left):
                for a, b in combinations(mine, 2) if rank == partner else product(mine, theirs):
                    points += weights.pair_apart[min(abs(b - a), FARTHEST) - 1]
                continue
            points += weights.last_pair
            if len(face_up := mine if rank == partner else sorted(mine + theirs)) == 2:
                a, b = face_up
                last_pairs.append((a, b))
                points += weights.last_pair_apart[min(b - a, FARTHEST) - 1]
                points += weights.close_in_the_top_row * (a < WIDTH and 1 < b - a < WIDTH - 1)
            elif face_up:
                points += weights.last_partner_unseen
        return points, last_pairs
