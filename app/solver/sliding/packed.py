"""Monte Carlo and Thirteens positions as bytes: the ranks left, in reading order, then the stock.

The pairing and the touching cells come from the rules, so there is no second copy of them.

Pairs are found by arithmetic on the bytes as one large number. Take this grid, in Monte Carlo:

    3 7 7 9 2
    3 4

Cells can touch only if they are 1, 4, 5 or 6 apart. For a distance of 5, in hexadecimal:

    cell                         0  1  2  3  4  5  6
    the ranks                   03 07 07 09 02 03 04
    their partners, moved by 5   .  .  .  .  . 03 07
    exclusive or                03 07 07 09 02 00 03   zero where a card meets its partner
    take each from 80           7D 79 79 77 7E 80 7D   only a zero leaves the top bit set
    keep the cells that touch    .  .  .  .  . 80 00   so cells 0 and 5 are a pair

Each distance has a lane as long as the grid in the same number, and one multiplication moves the
partners into every lane. So the four take one pass, and a distance of 1 finds the sevens too.
"""

from collections.abc import Iterable
from functools import cache

from app.engine.cards import PACK, RANKS, Card
from app.engine.games.monte_carlo import CELLS, TOUCHING
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire

# A pair, or a lone card twice: its cells as a bit set, then the first cell and the last.
Removal = tuple[int, int, int]

GAP_BYTE = b"\0"
_NO_PARTNER = b"\x63"
_number = int.from_bytes  # looking it up takes as long as calling it
_CODES = {"": 0} | {card: RANKS.index(card[0]) + 1 for card in (*PACK, *RANKS)}

_DISTANCES = sorted({b - a for a, b in TOUCHING})
_LANES = len(_DISTANCES)
_LONE_AT = [(1 << cell, cell, cell) for cell in range(CELLS)]
_TOP_BITS = [int.from_bytes(b"\x80" * size) for size in range(len(PACK) + 1)]


def _lanes(size: int) -> tuple[int, int, int, list[tuple[int, Removal]]]:
    """For a grid of so many cards: the multiplier, every top bit, those of the cells that touch,
    and, by a number's length in bits, a mask of its lower bits and its highest bit's pair."""
    # A moved copy spills only onto cells that the next lane's has moved off.
    starts = {distance: 8 * size * lane for lane, distance in enumerate(_DISTANCES)}
    pairs = {starts[b - a] + 8 * b + 7: (1 << a | 1 << b, a, b) for a, b in TOUCHING if b < size}
    # A list is quicker than a dict here. Only the pairs' entries are ever read.
    highest = [(0, _LONE_AT[0])] * (8 * size * _LANES + 1)
    for bit, pair in pairs.items():
        highest[bit + 1] = (1 << bit) - 1, pair
    return (
        sum(1 << start + 8 * distance for distance, start in starts.items()),
        int.from_bytes(b"\x80" * (size * _LANES + _DISTANCES[-1])),
        sum(1 << bit for bit in pairs),
        highest,
    )


_BY_SIZE = [_lanes(size) for size in range(CELLS + 1)]


def encode(cards: Iterable[Card]) -> bytes:
    """Ranks as 1 to 13, and gaps as 0. Takes cards, or bare ranks."""
    return bytes(map(_CODES.__getitem__, cards))


class Packing:
    def __init__(self, rules: Solitaire) -> None:
        assert isinstance(rules.removes, Pairs)
        ranks, partners = encode(rules.removes.partners), encode(rules.removes.partners.values())
        self.lone = encode(RANKS).translate(None, ranks)
        alone = GAP_BYTE + self.lone
        self.wanted = bytes.maketrans(ranks + alone, partners + _NO_PARTNER * len(alone))
        # How many cards of a rank are left when its last pair remains.
        self._last = 2 if ranks == partners else 1

    def removals(self, ranks: bytes) -> list[Removal]:
        """What can be removed from the grid, which is the first 25 bytes."""
        grid = ranks[:CELLS]
        shifts, top_bits, touching, highest = _BY_SIZE[len(grid)]
        here = _number(grid * _LANES, "little")
        there = _number(grid.translate(self.wanted), "little") * shifts
        equal = top_bits - (here ^ there) & touching
        found = []
        while equal:
            lower_bits, pair = highest[equal.bit_length()]
            equal &= lower_bits
            found.append(pair)
        for rank in self.lone:
            if rank in grid:  # quicker than a `find` that fails
                cell = -1
                while (cell := grid.find(rank, cell + 1)) >= 0:
                    found.append(_LONE_AT[cell])
        return found

    def is_in_last_pair(self, rank: int, left: bytes) -> bool:
        """Whether, of all the ranks left, a card of this one has a single partner."""
        return left.count(rank) == self._last

    def is_locked(self, ranks: bytes, unseen: bytes = b"") -> bool:
        """Whether two last pairs cross, as in 3 4 3 4, anywhere among the ranks.

        Cards only ever get closer, and two at a distance of 2 or 3 can touch only side by side.
        So each pair waits for the other, and the game is lost however much play remains.
        """
        here = _number(ranks, "little")
        there = _number(ranks.translate(self.wanted), "little")
        top_bits = _TOP_BITS[len(ranks)]
        two = top_bits - (here ^ there >> 16) & top_bits
        three = top_bits - (here ^ there >> 24) & top_bits
        either = two | three
        if not either & (either >> 8 | either >> 16):
            return False
        left = ranks + unseen
        # The second pair begins one card after the first, or two.
        for later, starts in (1, two & either >> 8 | three & three >> 8), (2, three & either >> 16):
            while starts:
                bit = starts.bit_length() - 1
                starts ^= 1 << bit
                one, other = ranks[bit // 8], ranks[bit // 8 + later]
                if (
                    self.is_in_last_pair(one, left)
                    and self.is_in_last_pair(other, left)
                    and other != self.wanted[one]
                ):
                    return True
        return False


packing = cache(Packing)  # making one takes a twentieth as long as solving a usual deal
