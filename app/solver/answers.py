"""What the solver and the coach say, whatever the game."""

from typing import Literal, NamedTuple

from app.engine.moves import Move
from app.engine.phrases import Phrase

# "unknown" means that the budget ran out. It says nothing about the position.
Verdict = Literal["winnable", "unwinnable", "unknown"]


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()


class Hint(NamedTuple):
    move: Move
    reason: Phrase

    @property
    def plan(self) -> tuple[Move, ...]:
        """The move, and any that are meant to follow it."""
        return (self.move,)


class OutOfBudget(Exception):
    """A search met more positions than it was allowed."""
