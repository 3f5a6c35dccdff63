"""Rounds: a set of removals, then a consolidation."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from app.engine.games.monte_carlo import TOUCHING
from app.solver.sliding.packed import GAP_BYTE, Removal

# The position after a round, and the round's removals.
Option = tuple[bytes, list[Removal]]

_TOUCHING = frozenset(TOUCHING)


def greedy_round(ranks: bytes, removals: list[Removal]) -> bytes:
    """The position after taking, in order, every removal that is still there."""
    left = bytearray(ranks)
    for _, a, b in removals:
        if left[a] and left[b]:
            left[a] = left[b] = 0
    return bytes(left).replace(GAP_BYTE, b"")


def rounds(ranks: bytes, removals: list[Removal]) -> list[Option]:
    """Every round. The first is to consolidate at once."""
    return [(greedy_round(ranks, taken), taken) for taken in _every_set(removals)]


def patient_rounds(grid: bytes, removals: list[Removal]) -> dict[bytes, list[Removal]]:
    """The rounds that take nothing which could as well wait, by the ranks that they leave.

    A removal that waits can still be made, and by then more cards have been seen. With no gap to
    close, something has to go, so each single removal is a round.
    """
    gaps = sum(1 << cell for cell, rank in enumerate(grid) if not rank)
    pairs = sorted((it for it in removals if it[1] != it[2]), reverse=True)
    ways = [[]] if gaps else [[removal] for removal in removals]
    ways += [taken for taken in _every_set(pairs)[1:] if not _one_can_wait(tuple(taken), gaps)]
    return {greedy_round(grid, taken): taken for taken in reversed(ways)}


def _every_set(removals: list[Removal]) -> list[list[Removal]]:
    sets: list[tuple[int, list[Removal]]] = [(0, [])]  # the cells, and the removals
    for removal in removals:
        cells = removal[0]
        sets += [(used | cells, [*taken, removal]) for used, taken in sets if not used & cells]
    return [taken for _, taken in sets]


def plainest(options: list[Option], after: bytes) -> list[Removal]:
    """Of the rounds that lead to a position, the greedy one if it does; else the first."""
    greedy = options[0][1]
    for _, taken in options:
        if taken[:-1] == greedy:
            greedy = taken
    ways = [taken for position, taken in options if position == after]
    return greedy if greedy in ways else ways[0]


def overlapping_sets(removals: Sequence[Removal]) -> Iterator[tuple[Removal, ...]]:
    """The sets of two or more pairs whose spans, in reading order, overlap in one unbroken stretch.

    From a position with no gaps, these and single removals are the only rounds needed. Any other
    set has a lone card, which can as well go in the round after, or a part that lies wholly after
    the rest. Taking that part and consolidating leaves the rest where it was, so two smaller
    rounds reach the same position.
    """
    found: list[tuple[int, int, tuple[Removal, ...]]] = []  # the cells, the first, the removals
    for removal in sorted(removals, reverse=True):  # by last cell
        cells, a, b = removal
        if a == b:
            continue
        for used, first, taken in found[:]:
            if first < b and not used & cells:
                larger = (*taken, removal)
                yield larger
                found.append((used | cells, first if first < a else a, larger))
        found.append((cells, a, (removal,)))


# The positions of one search offer the same removals again and again.
@lru_cache(maxsize=4096)
def needed_sets(removals: tuple[Removal, ...]) -> tuple[list[Removal], ...]:
    """The overlapping sets in which no pair could as well wait for the next round."""
    return tuple([[*taken] for taken in overlapping_sets(removals) if not _one_can_wait(taken)])


@lru_cache(maxsize=4096)
def _one_can_wait(taken: tuple[Removal, ...], gaps: int = 0) -> bool:
    """Whether one of the pairs would still touch after the others, and any gaps, had gone."""
    gone = gaps + sum([cells for cells, _, _ in taken])
    for cells, a, b in taken:
        others = gone ^ cells
        if (a - (others % (1 << a)).bit_count(), b - (others % (1 << b)).bit_count()) in _TOUCHING:
            return True
    return False
