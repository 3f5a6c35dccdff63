"""How promising a consolidation looks to someone who cannot see the stock."""

from app.engine.monte_carlo import CELLS
from app.solver.packed import Packing

# The coach takes at most this many cards in a round while the stock lasts.
MOST_CARDS = 6
# A move that scores this much below the best is clearly worse.
CLEARLY = 0.5


class Outlook:
    def __init__(self, packing: Packing, unseen: bytes) -> None:
        self._packing = packing
        self._unseen = unseen
        self._values: dict[tuple[bytes, int], float] = {}

    def score(self, known: bytes) -> float:
        """Higher is better. Depends on the cards left face up and the unseen ranks, and no more."""
        return self._value(known, 2)

    def _value(self, known: bytes, depth: int) -> float:
        if (known, depth) not in self._values:
            removals = self._packing.removals(known)
            used = free = 0
            for cells, _, _ in removals:
                if not used & cells:
                    used |= cells
                    free += 1
            value = free + 0.1 * len(removals) + 0.25 * (CELLS - len(known))
            if depth and removals:
                best = max(
                    self._value(known[:a] + known[a + 1 : b] + known[b + 1 :], depth - 1)
                    for _, a, b in removals
                )
                value = 0.3 * value + 0.7 * best
            elif depth:
                value -= 1
            self._values[known, depth] = value
        return self._values[known, depth]
