"""Monte Carlo and Thirteens positions as bytes: the ranks left, in reading order, then the stock.

The pairing and the touching cells come from the rules, so there is no second copy of them.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from app.engine.cards import PACK, RANKS, Card
from app.engine.monte_carlo import CELLS, TOUCHING
from app.engine.rules import AnyRules

# A pair, or a lone card twice: its cells as a bit set, then the first cell and the last.
Removal = tuple[int, int, int]

GAP = b"\0"
_NO_PARTNER = 99
_number = int.from_bytes  # looking it up takes as long as calling it
_CODES = {"": 0} | {card: RANKS.index(card[0]) + 1 for card in (*PACK, *RANKS)}

# All pairs are found in one comparison. The grid is copied into one lane for each distance at
# which cells can touch, and set against the wanted ranks shifted by that distance.
_DISTANCES = sorted({b - a for a, b in TOUCHING})
_LANE = 32 * 8
_COPIES = sum(1 << _LANE * lane for lane in range(len(_DISTANCES)))
_SHIFTS = sum(1 << _LANE * lane + 8 * distance for lane, distance in enumerate(_DISTANCES))
# Adding 0x7F sets a byte's top bit unless the byte is zero.
_SEVENS = int.from_bytes(b"\x7f" * 32 * len(_DISTANCES))
_PAIR_AT = {
    _LANE * _DISTANCES.index(b - a) + 8 * b + 7: (1 << a | 1 << b, a, b) for a, b in TOUCHING
}
_LONE_AT = [(1 << cell, cell, cell) for cell in range(CELLS)]
_ON_GRID = [sum(1 << bit for bit, pair in _PAIR_AT.items() if pair[2] < n) for n in range(26)]
_TOP_BITS = int.from_bytes(b"\x80" * 52)
_PACK_SEVENS = int.from_bytes(b"\x7f" * 52)


def encode(cards: Iterable[Card]) -> bytes:
    """Ranks as 1 to 13, and gaps as 0. Takes cards, or bare ranks."""
    return bytes(map(_CODES.__getitem__, cards))


class Packing:
    def __init__(self, rules: AnyRules) -> None:
        wants = dict(zip(encode(rules.wants), encode(rules.wants.values()), strict=True))
        self.wanted = bytes(wants.get(rank, _NO_PARTNER) for rank in range(256))
        self.lone = bytes(rank for rank in encode(RANKS) if rank not in wants)
        # How many cards of a rank are left when its last pair remains.
        self._last = 2 if all(rank == wanted for rank, wanted in wants.items()) else 1

    def removals(self, ranks: bytes) -> list[Removal]:
        """What can be removed from the grid, which is the first 25 bytes."""
        grid = ranks[:CELLS]
        here = _number(grid, "little") * _COPIES
        there = _number(grid.translate(self.wanted), "little") * _SHIFTS
        on_grid = _ON_GRID[len(grid)]
        equal = ((here ^ there) + _SEVENS) & on_grid ^ on_grid
        found = []
        while equal:
            bit = equal.bit_length() - 1
            equal ^= 1 << bit
            found.append(_PAIR_AT[bit])
        for rank in self.lone:
            if rank in grid:
                cell = -1
                while (cell := grid.find(rank, cell + 1)) >= 0:
                    found.append(_LONE_AT[cell])
        return found

    def is_locked(self, ranks: bytes) -> bool:
        """Whether two last pairs cross, as in 3 4 3 4, anywhere in the grid or the stock.

        Cards only ever get closer, and two that are 2 or 3 places apart can touch only side by
        side. So each pair waits for the other, and the game is lost however much play remains.
        """
        here = _number(ranks, "little")
        there = _number(ranks.translate(self.wanted), "little")
        top_bits = _TOP_BITS >> 8 * (52 - len(ranks))
        two = ((here ^ there >> 16) + _PACK_SEVENS) & top_bits ^ top_bits
        three = ((here ^ there >> 24) + _PACK_SEVENS) & top_bits ^ top_bits
        either = two | three
        for gap, starts in (1, two & either >> 8 | three & three >> 8), (2, three & either >> 16):
            while starts:
                bit = starts.bit_length() - 1
                starts ^= 1 << bit
                one, other = ranks[bit // 8], ranks[bit // 8 + gap]
                if (
                    ranks.count(one) == ranks.count(other) == self._last
                    and other != self.wanted[one]
                ):
                    return True
        return False


@cache
def packing(rules: AnyRules) -> Packing:
    return Packing(rules)


def rounds(ranks: bytes, removals: list[Removal]) -> list[bytes]:
    """The positions after each set of removals and a consolidation; the empty set first."""
    found = {0: ranks}
    for cells, a, b in removals:
        for used, left in list(found.items()):
            if not used & cells:
                between = left[a + 1 : b] + GAP if a != b else b""
                found[used | cells] = left[:a] + GAP + between + left[b + 1 :]
    return [left.replace(GAP, b"") for left in found.values()]


def knots(removals: list[Removal]) -> Iterator[list[Removal]]:
    """The sets of removals whose spans, in reading order, overlap in one unbroken stretch.

    From a position with no gaps these are the only rounds needed. Any other set has a part that
    lies wholly after the rest. Taking that part and consolidating leaves the rest where it was,
    so two smaller rounds reach the same position.
    """
    found: list[tuple[int, int, list[Removal]]] = []  # the cells, the first of them, the removals
    for removal in sorted(removals, reverse=True):  # by last cell
        cells, a, b = removal
        yield [removal]
        for used, first, taken in found[:]:
            if first < b and not used & cells:
                knot = [*taken, removal]
                yield knot
                found.append((used | cells, min(first, a), knot))
        found.append((cells, a, [removal]))


def greedy_round(ranks: bytes, removals: list[Removal]) -> bytes:
    """The position after taking, in order, every removal that is still there."""
    left = bytearray(ranks)
    for _, a, b in removals:
        if left[a] and left[b]:
            left[a] = left[b] = 0
    return bytes(left).replace(GAP, b"")


def removals_between(ranks: bytes, removals: list[Removal], after: bytes) -> list[Removal]:
    """A set of removals that leads from one position to the next."""
    greedy = greedy_round(ranks, removals) == after
    sets: list[tuple[int, list[Removal]]] = [(0, [])]
    for removal in removals:
        more = [
            (used | removal[0], [*taken, removal]) for used, taken in sets if not used & removal[0]
        ]
        sets = (more or sets) if greedy else sets + more
    size = len(ranks.replace(GAP, b"")) - len(after)
    return next(
        taken
        for used, taken in sets
        if greedy or (used.bit_count() == size and greedy_round(ranks, taken) == after)
    )
