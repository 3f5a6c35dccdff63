"""A quick player of FreeCell, who makes the move that looks best and thinks no further.

Levels and daily deals are chosen by this player, so nothing about its play may ever change. That is
why it has a judgement of its own, and not the search's.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random

from app.engine.solitaire import Solitaire
from app.solver.freecell.position import RANK, TAKES, Position, after, is_won, pack, steps

_LONGEST_GAME = 120  # moves, besides those that send a safe card home
_WHIM = 4  # points, at most, by which it misjudges a move


def casual_games(rules: Solitaire, deal: int) -> Iterator[bool]:
    """Whether it wins each of an endless series of games. They are seeded by the deal."""
    chance, start = Random(deal).random, pack(rules.deal(deal))
    while True:
        yield is_won(casual_game(start, chance)[-1])


def casual_game(start: Position, chance: Callable[[], float]) -> list[Position]:
    """The positions of one game. It never returns to one, and stops when it would have to."""
    game = [start]
    while len(game) <= _LONGEST_GAME:
        choices = sorted({after(game[-1], step) for step in steps(game[-1])}.difference(game))
        if not choices:
            break
        game.append(min(choices, key=lambda choice: _trouble(choice) + _WHIM * chance()))
    return game


def _trouble(position: Position) -> int:
    columns, cells, due = position
    return 7 * len(cells) + sum([_column_trouble(column, due) for column in columns if column])


@lru_cache(maxsize=1024)
def _column_trouble(column: bytes, due: bytes) -> int:
    """Points for a column in use, and for each card: more if it is out of order or in the way."""
    points, lowest, dues_under = 5, RANK[column[0]], 0
    for under, card in pairwise(column):
        dues_under += under in due
        points += 2 + dues_under
        if card not in TAKES[under]:
            points += 6 if RANK[card] > lowest else 2
        lowest = min(lowest, RANK[card])
    return points
