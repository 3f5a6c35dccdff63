"""A game with redeals, round by round: what went home, and how more could have."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.game import Game
from app.engine.moves import Move
from app.solver.adviser import Round


class RoundView(NamedTuple):
    number: int
    got: int
    most: int
    clears: bool  # `most` is every card that was left
    parting: int  # the moves that the better line shares with the player's
    line: tuple[Move, ...]  # from the deal. None if it wins: seeing that has to be asked for


def round_views(game: Game, rounds: Sequence[Round]) -> list[RoundView]:
    views, left = [], game.rules.cards_left(game.line[0].state)
    for number, (_, got, most, slip, better, _) in enumerate(rounds, 1):
        line = game.moves[:slip] + better if better and most < left else ()
        views.append(RoundView(number, got, most, most == left, slip or 0, line))
        left -= got
    return views
