"""What the solver can do for a game."""

from abc import ABC, abstractmethod
from typing import Any

from app.engine.cards import RANK_NAMES, plural
from app.engine.moves import Move, cards_of
from app.engine.rules import AnyRules
from app.solver.answers import Hint, OutOfBudget, Solution

HOPELESS = "The board can't be cleared from here, but this plays on."


def those(move: Move) -> str:
    """A move's cards in words: the two Jacks, the four and the nine, the King."""
    ranks = [card[0] for card in cards_of(move)]
    if ranks[1:] == ranks[:1]:
        return f"the two {plural(ranks[0])}"
    return " and ".join(f"the {RANK_NAMES[rank]}" for rank in ranks)


class Adviser(ABC):
    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules

    @abstractmethod
    def winning_moves(self, state: Any, budget: float) -> list[Move] | None:
        """With every card known. None proves that there is no win."""

    @abstractmethod
    def hint(self, state: Any) -> Hint:
        """The best move for someone who cannot see the stock, in a position that has one."""

    @abstractmethod
    def is_clear_error(self, state: Any, move: Move) -> bool:
        """Whether a move that threw away the win looked clearly worse at the time."""

    def solve(self, state: Any, budget: float = float("inf")) -> Solution:
        """The budget is a number of positions, so the answer is the same on every machine."""
        try:
            moves = self.winning_moves(state, budget)
        except OutOfBudget:
            return Solution("unknown")
        return Solution("unwinnable") if moves is None else Solution("winnable", tuple(moves))
