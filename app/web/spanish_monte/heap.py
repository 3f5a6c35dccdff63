"""Where each of the bank's markers is drawn: in stacks of five, heaped from the front."""

from functools import lru_cache
from itertools import count
from math import ceil
from typing import NamedTuple

_STACK = 5
_ACROSS, _ROW_RISE, _MARKER_RISE = 20, 13, 3
_TOP_MARGIN = 20


class Heap(NamedTuple):
    width: int
    height: int
    pieces: tuple[tuple[str, int, int], ...]  # "stack" or "disc", x and y, from the back


@lru_cache(maxsize=256)
def heap(markers: int, room_for: int) -> Heap:
    """Lay out a heap in a picture with room for more markers, so that a small bank looks small."""
    stacks = ceil(max(markers, room_for) / _STACK)
    front = next(n for n in count(1) if n * (n + 1) // 2 >= stacks)
    width, height = front * _ACROSS, (front - 1) * _ROW_RISE + _TOP_MARGIN
    spots = [
        (row * _ACROSS // 2 + column * _ACROSS, height - row * _ROW_RISE)
        for row in range(front)
        for column in range(front - row)
    ]
    # Outwards from the middle of the front row, so that a heap of any size is a mound.
    spots.sort(
        key=lambda spot: (
            abs(2 * spot[0] + _ACROSS - width) / _ACROSS + (height - spot[1]) / _ROW_RISE
        )
    )
    full, loose = divmod(markers, _STACK)
    pieces = [(y, "stack", x, y) for x, y in spots[:full]]
    for x, y in spots[full : full + 1]:
        pieces += [(y, "disc", x, y - level * _MARKER_RISE) for level in range(loose)]
    pieces.sort(key=lambda piece: piece[0])
    return Heap(width, height, tuple(piece[1:] for piece in pieces))
