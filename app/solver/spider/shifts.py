"""Spider's moves, on the columns of `columns.py`. A *shift* is any move but dealing a row.

Dailies rest on `useful_shifts` and `fillings`, and on their order: see `beam.py`.
"""

from collections.abc import Iterator

from app.engine.cards import RANKS
from app.engine.moves import Move
from app.engine.table import Cards
from app.solver.spider.columns import COLUMNS, KING, Column, Columns, run_of

# The columns that it is from and to, the value of the card that leads, and what those two become.
Shift = tuple[int, int, int, Column, Column]


def useful_shifts(columns: Columns) -> Iterator[Shift]:
    """The shifts that good play is made of: a run is split only to make a longer one."""
    takers, gaps = _targets(columns)
    for source, column in enumerate(columns):
        suit, high, low = column.suit, column.high, column.low
        if not high:
            continue
        for value in range(low, high):
            for target in takers[value]:
                onto = columns[target]
                if onto.suit == suit and onto.high > high:
                    yield (
                        source,
                        target,
                        value,
                        column.without(value),
                        onto.plus((suit, value, low)),
                    )
        run, rest = (suit, high, low), column.under.uncovered
        for target in takers[high]:
            yield source, target, high, rest, columns[target].plus(run)
        if gaps and rest.size:
            yield source, gaps[0], high, rest, columns[gaps[0]].plus(run)


def every_shift(columns: Columns, *, to_every_gap: bool = False) -> Iterator[Shift]:
    """All that the rules allow. Which empty column is used matters only if a row is to come."""
    takers, gaps = _targets(columns)
    gaps = gaps if to_every_gap else gaps[:1]
    for source, column in enumerate(columns):
        for value in range(column.low or 1, column.high + 1):
            for target in takers[value] + gaps:
                built = columns[target].plus((column.suit, value, column.low))
                yield source, target, value, column.without(value), built


def _targets(columns: Columns) -> tuple[list[list[int]], list[int]]:
    """For each value, the columns whose top card takes it; and the empty columns."""
    takers: list[list[int]] = [[]] * (KING + 1)
    gaps = []
    for number, column in enumerate(columns):
        if column.low:
            takers[column.low - 1] = [*takers[column.low - 1], number]
        elif not column.size:
            gaps.append(number)
    return takers, gaps


def shifted(columns: Columns, shift: Shift) -> Columns:
    source, target, _, rest, built = shift
    after = list(columns)
    after[source], after[target] = rest, built
    return tuple(after)


def spelled(columns: Columns, shift: Shift) -> Move:
    source, target, value, _, _ = shift
    return f"{RANKS[value - 1]}{columns[source].suit}@{source}>{target}"


def must_fill(columns: Columns) -> bool:
    """Whether an empty column stands in the way of dealing."""
    sizes = [column.size for column in columns]
    return 0 in sizes and sum(sizes) >= COLUMNS


def fillings(columns: Columns) -> Iterator[tuple[Shift, Columns]]:
    """Fills each empty column for a deal, in the way that costs least; with the columns after."""
    while must_fill(columns):
        target = next(number for number, column in enumerate(columns) if not column.size)
        ways = []
        for source, column in enumerate(columns):
            if column.high and column.size > 1:
                value = column.high if column.under.size else column.low
                rest = column.without(value)
                built = columns[target].plus((column.suit, value, column.low))
                cost = rest.points + built.points - column.points
                ways.append((cost, column.name, (source, target, value, rest, built)))
        if not ways:
            return  # the only spare cards lie under ones that the coach has yet to see
        shift = min(ways)[2]
        columns = shifted(columns, shift)
        yield shift, columns


def dealt(columns: Columns, row: Cards) -> Columns:
    covered = [column.plus(run_of(card)) for column, card in zip(columns, row, strict=False)]
    return (*covered, *columns[len(row) :])
