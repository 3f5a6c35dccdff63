"""FreeCell's positions and moves, in a form that is quick to search.

A card is its index in `PACK`: four times its rank, plus its suit. Columns and cells are kept
sorted, so that positions which differ only in their order are equal. Every card that is safe to
send home has gone there, by the engine's own rule.

The frozen player in `casual.py` chooses among `steps`, so leaving a step out, or changing their
order, would change levels and dailies. A search that wants fewer must filter them itself.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from app.engine.cards import PACK, SUITS
from app.engine.games.freecell import FreeCell
from app.engine.moves import Move
from app.engine.piles import DOWN_IN_ALTERNATE_COLOURS
from app.engine.table import Table

RULES = FreeCell()
COLUMNS, CELLS = RULES.piles_of("column"), RULES.piles_of("cell")

# A card, and where it goes with any cards on it: onto another card, or to one of these places.
Step = tuple[int, int]
HOME, CELL, EMPTY_COLUMN = 52, 53, 54

Stage = tuple[bytes, int]

NUMBER = {card: number for number, card in enumerate(PACK)}
RANK = [number // 4 for number in range(52)]  # from 0, for an Ace
SUIT = [number % 4 for number in range(52)]
TAKES = [[NUMBER[it] for it in DOWN_IN_ALTERNATE_COLOURS.takes[card]] for card in PACK]
_SAFE_AFTER = [[NUMBER[it] for it in RULES.safe_after[card]] for card in PACK]


class Position(NamedTuple):
    columns: tuple[bytes, ...]  # each with its buried cards first
    cells: bytes
    due: bytes  # for each suit, the card that goes home next; or one past its King


def pack(table: Table) -> Position:
    """The position of a table, once its safe cards have gone home."""
    columns = [bytes(NUMBER[card] for card in table.piles[pile]) for pile in COLUMNS]
    cells = bytes(sorted(NUMBER[card] for pile in CELLS for card in table.piles[pile]))
    home = [card[1] for pile in RULES.foundations for card in table.piles[pile]]
    due = bytes(4 * home.count(suit) + number for number, suit in enumerate(SUITS))
    return _with_safe_cards_home(columns, cells, due)


def is_won(position: Position) -> bool:
    return not (position.columns[-1] or position.cells)


def is_home(position: Position, card: int) -> bool:
    return card < position.due[SUIT[card]]


def stage(position: Position) -> Stage:
    """What has been done for good: the cards that are home, and those that are still misplaced.

    A move that keeps the stage can be taken back. After any other, that stage never returns.
    """
    return position.due, sum(map(_misplaced, position.columns))


@lru_cache(maxsize=4096)
def _misplaced(column: bytes) -> int:
    """The cards that lie on one that would not take them, as a set: bit n stands for card n."""
    return sum(1 << card for under, card in pairwise(column) if card not in TAKES[under])


def steps(position: Position) -> list[Step]:
    """Every legal move, but for those that only change the order of the columns."""
    columns, cells, due = position
    empty_columns, empty_cells = columns.count(b""), len(CELLS) - len(cells)
    room = (empty_cells + 1) << empty_columns  # the longest run that can move onto a card
    wanted = [(card, column[-1]) for column in columns if column for card in TAKES[column[-1]]]
    found = [(card, HOME) for card in cells if card in due]
    if empty_columns:
        found += [(card, EMPTY_COLUMN) for card in cells]
    movable = set(cells)
    for column in columns[empty_columns:]:
        if column[-1] in due:
            found.append((column[-1], HOME))
        if empty_cells:
            found.append((column[-1], CELL))
        for length in range(1, min(room, len(column)) + 1):
            movable.add(card := column[-length])
            if length == len(column):
                break
            if empty_columns and length <= room // 2:
                found.append((card, EMPTY_COLUMN))
            if card not in TAKES[column[-length - 1]]:
                break
    return found + [step for step in wanted if step[0] in movable]


def after(position: Position, step: Step) -> Position:
    """The position after a legal step."""
    (card, target), columns, cells, due = step, list(position.columns), *position[1:]
    run = bytes((card,))
    if card in cells:
        cells = cells.replace(run, b"")
    else:
        for index, column in enumerate(columns):
            if card in column:
                depth = column.index(card)
                columns[index], run = column[:depth], column[depth:]
                break
    if target == HOME:
        due = _past(due, card)
    elif target == CELL:
        cells = bytes(sorted(cells + run))
    elif target == EMPTY_COLUMN:
        columns[columns.index(b"")] = run
    else:
        for index, column in enumerate(columns):
            if target in column:
                columns[index] = column + run
                break
    return _with_safe_cards_home(columns, cells, due)


def _past(due: bytes, card: int) -> bytes:
    """The cards that are due once this one has gone home."""
    return due.replace(bytes((card,)), bytes((card + 4,)))


@lru_cache(maxsize=4096)
def _safe_cards(due: bytes) -> bytes:
    """Those of the due cards that no column can need."""
    cards = [card for card in due if card < len(PACK)]
    return bytes(card for card in cards if all(it < due[SUIT[it]] for it in _SAFE_AFTER[card]))


def _with_safe_cards_home(columns: list[bytes], cells: bytes, due: bytes) -> Position:
    before = b""
    while due != before:
        before, safe = due, _safe_cards(due)
        for column in columns:
            if column and column[-1] in safe:
                columns[columns.index(column)], due = column[:-1], _past(due, column[-1])
        for card in cells:
            if card in safe:
                cells, due = cells.replace(bytes((card,)), b""), _past(due, card)
    columns.sort()
    return Position(tuple(columns), cells, due)


def spelled(table: Table, line: Iterable[Step]) -> list[Move]:
    """A line from a table as the engine's moves, with those that send safe cards home."""
    moves, rest = [], iter(line)
    while move := RULES.automatic_move(table) or next((_spell(table, it) for it in rest), None):
        moves.append(move)
        table = RULES.apply(table, move)
    return moves


def _spell(table: Table, step: Step) -> Move:
    card, target = step
    if target == EMPTY_COLUMN:
        return f"{PACK[card]}>{table.piles.index(())}"
    return f"{PACK[card]}>{(*PACK, 'home', 'cell')[target]}"
