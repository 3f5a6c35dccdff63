"""How promising a consolidation looks to someone who cannot see the stock.

The face-up cards alone allow some lines of play, whatever is dealt behind them. Each position on
those lines has a promise: the weights of its signs, added up and raised as a power of e. Many good
lines are safer than one, so the promise of them all is summed, and that sets the odds of a win.
"""

from collections import Counter
from math import exp, sqrt
from typing import NamedTuple

from app.engine.games.monte_carlo import CELLS, TOUCHING, WIDTH
from app.solver.sliding.packed import Packing
from app.solver.sliding.weights import WEIGHTS

# Weights are whole hundredths, so that they add up to the same on every machine.
UNIT = 100


class Model(NamedTuple):
    most_cards: int  # in a small round: larger ones are many, and spend pairs better kept
    tried_from: int  # with this many unseen cards or fewer, trials are worth their cost
    branches: int  # how many of a position's removals are followed, from the top
    fewest_cards: int  # a line ends with this many left face up
    ahead: Counter[str]  # each sign's weight on a line
    here: Counter[str]  # and in the position that is being judged


def _column(number: int) -> Counter[str]:
    return Counter({sign: row[number] for sign, row in WEIGHTS.items()})


MONTE_CARLO = Model(6, 27, 3, 13, _column(0), _column(1))
THIRTEENS = Model(4, 12, 2, 17, _column(2), _column(3))


def _pair_signs(a: int, b: int, last: bool) -> list[str]:
    """The distance and the column settle whether two cards touch, and what would make them."""
    apart, column = b - a, a % WIDTH
    if not last:
        return [f"pair {apart} apart from column {column}"] if apart <= 10 else []
    reach = "close" if apart < 4 else "a row apart" if apart < 7 else "far apart"
    return [f"last pair {min(apart, 12)} apart from column {column}", f"last pair {reach} at {a}"]


_PAIR_SIGNS = [
    [[_pair_signs(a, b, last) for a in range(b)] for b in range(CELLS)] for last in (False, True)
]
_RANK_SIGNS = [[f"rank with {up} up and {down} unseen" for down in range(5)] for up in range(5)]
# By the number of cards face up: those that the next two to be dealt will touch.
_BESIDE_DEALT = [[a for a, b in TOUCHING if a < size <= b < size + 2] for size in range(CELLS + 1)]


class Lines(NamedTuple):
    """A position, and the play that is certain from it."""

    signs: list[str]
    promise: float
    onward: list["Lines"]
    total: float  # the promise of every position on every line
    length: int  # removals in the longest line
    frozen: int  # how many cards at the top no line moves
    taken: int  # the ranks that some line removes, as a bit set


class Outlook:
    def __init__(self, packing: Packing, unseen: bytes, model: Model | None = None) -> None:
        self.model = model or (THIRTEENS if packing.lone else MONTE_CARLO)
        self._packing = packing
        self._unseen = unseen
        self._in_stock = bytes(map(unseen.count, range(256)))
        self._partners_in_stock = packing.wanted.translate(self._in_stock)
        self._lines: dict[bytes, Lines | None] = {}

    def score(self, known: bytes) -> float:
        """The estimated chance of winning, from the ranks left face up and the unseen ones only."""
        if (lines := self.lines(known)) is None:
            return 0.0
        weight = sum(map(self.model.here.__getitem__, self.signs_here(known, lines)))
        odds = exp(weight / UNIT) * sqrt(lines.total)
        return odds / (1 + odds)

    def lines(self, known: bytes) -> Lines | None:
        """None if the position is locked."""
        if known not in self._lines:
            locked = self._packing.is_locked(known, self._unseen)
            self._lines[known] = None if locked else self._follow(known)
        return self._lines[known]

    def signs_here(self, known: bytes, lines: Lines) -> list[str]:
        signs = [
            *lines.signs,
            f"line of {min(lines.length, 7)} at stage {len(self._unseen) // 6}",
            f"{lines.frozen} cards that no line moves",
            f"{lines.taken.bit_count()} ranks that a line takes",
        ]
        wanted, left = self._packing.wanted, known + self._unseen
        for a, rank in enumerate(known):
            stays = not lines.taken >> rank & 1 and self._packing.is_in_last_pair(rank, left)
            if stays and (b := known.find(wanted[rank], a + 1)) > 0:
                signs.append(f"last pair {min(b - a, 9)} apart stays in row {a // WIDTH}")
        return signs

    def _follow(self, known: bytes) -> Lines:
        model, size, unseen = self.model, len(known), len(self._unseen)
        removals = sorted(self._packing.removals(known))
        used = together = taken = 0
        frozen = CELLS
        for cells, a, b in removals:
            frozen = min(frozen, a)
            taken |= 1 << known[a] | 1 << known[b]
            if not used & cells:
                used |= cells
                together += 1
        partners = known.translate(self._partners_in_stock)
        luck = 8 * sum(map(partners.__getitem__, _BESIDE_DEALT[size])) // unseen
        signs = [
            *self._card_signs(known),
            f"{size} up",
            f"{unseen} unseen",
            f"{size} up at stage {unseen // 6}",
            f"{min(together, 4)} removals in hand",
            f"first removal at {frozen}",
            f"luck {min(luck, 9)} with {min(together, 2)} in hand",
        ]
        total = promise = exp(sum(map(model.ahead.__getitem__, signs)) / UNIT)
        onward, length = [], 0
        for _, a, b in removals[: model.branches * (size > model.fewest_cards)]:
            if after := self.lines(known[:a] + known[a + 1 : b] + known[b + 1 :]):
                onward.append(after)
                total += after.total
                length = max(length, after.length + 1)
                frozen = min(frozen, after.frozen)
                taken |= after.taken
        return Lines(signs, promise, onward, total, length, frozen, taken)

    def _card_signs(self, known: bytes) -> list[str]:
        """Where partners lie, and how much of each rank is left."""
        packing, left, in_stock = self._packing, known + self._unseen, self._in_stock
        cells: list[list[int]] = [[] for _ in range(14)]
        for cell, rank in enumerate(known):
            cells[rank].append(cell)
        signs = []
        for rank in range(1, 14):
            mine = cells[rank]
            if rank in packing.lone:
                signs += [f"lone card in row {cell // WIDTH}" for cell in mine]
                continue
            signs.append(_RANK_SIGNS[len(mine)][in_stock[rank]])
            if mine:
                pair_signs = _PAIR_SIGNS[packing.is_in_last_pair(rank, left)]
                for a in cells[packing.wanted[rank]]:
                    for b in mine:
                        if a < b:
                            signs += pair_signs[b][a]
        return signs
