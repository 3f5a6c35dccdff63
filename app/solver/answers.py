"""What the solver and the coach say, whatever the game."""

from typing import Literal, NamedTuple

from app.engine.cards import Card
from app.engine.moves import Move
from app.engine.phrases import Phrase

# "unknown" means that the budget ran out. It says nothing about the position.
Verdict = Literal["winnable", "unwinnable", "unknown"]


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()


class Finding(NamedTuple):
    verdict: Verdict
    spent: float  # positions


class Hint(NamedTuple):
    plan: tuple[Move, ...]  # one move; or a whole round, up to and including its consolidation
    reason: Phrase
    leaves: tuple[Card, ...] = ()  # in a round: cards that could go, and should stay
    meets: tuple[Card, ...] = ()  # in a round: cards that don't touch now, and will
    verdict: Verdict = "unknown"  # in a round: what is proved of it, whatever the unseen cards are
    asides: tuple[Phrase, ...] = ()  # why it doesn't play some other move
    passes_over: tuple[Card, ...] = ()  # cards that the player will expect to be played

    @property
    def move(self) -> Move:
        return self.plan[0]


class OutOfBudget(Exception):
    """A search met more positions than it was allowed."""
