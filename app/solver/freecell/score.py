"""How far a position looks from a win, in points. The weights were tuned on deals above 300,000."""

from functools import lru_cache

from app.solver.freecell.position import CELLS, RANK, TAKES, Position

A_MOVE = 100

_A_CARD = 29  # in a column
_MISPLACED = 55  # on a card that would not take it
_MISPLACED_OVER_LOWER = 142  # more, if a lower card is somewhere under it
_OVER_LOWER = 6  # for any card over a lower one, times that one's ranks below a King
_LOW_BASE = 6  # for a column, times its first card's ranks below a King
_OVER_DUE = 24  # for each card over one that could go home
_FULL_CELL = 194
_FULL_COLUMN = 131
_NO_ROOM = 460  # divided by one more than the empty cells and columns

_KING = 12


def score(position: Position) -> int:
    columns, cells, due = position
    room = len(CELLS) - len(cells) + columns.count(b"")
    points = _FULL_CELL * len(cells) + _NO_ROOM // (room + 1)
    return points + sum([_column_score(column, due) for column in columns if column])


@lru_cache(maxsize=8192)
def _column_score(column: bytes, due: bytes) -> int:
    lowest = RANK[column[0]]
    points = _FULL_COLUMN + _A_CARD * len(column) + _LOW_BASE * (_KING - lowest)
    for depth in range(1, len(column)):
        card, under = column[depth], column[depth - 1]
        is_misplaced = card not in TAKES[under]
        points += _MISPLACED * is_misplaced
        if under in due:
            points += _OVER_DUE * (len(column) - depth)
        if RANK[card] > lowest:
            points += _MISPLACED_OVER_LOWER * is_misplaced + _OVER_LOWER * (_KING - lowest)
        else:
            lowest = RANK[card]
    return points
