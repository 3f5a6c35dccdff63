"""What the solver can do for a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, final

from app.engine.cards import Card
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.solver.answers import Hint, OutOfBudget, Solution

R = TypeVar("R", bound=Solitaire)


class Comparison(NamedTuple):
    """What lost a game, beside what would have kept the win. Both start from one position."""

    played: tuple[Move, ...]
    better: tuple[Move, ...]
    advice: Phrase
    meets: tuple[Card, ...] = ()  # those that the advice says will come together


class Round(NamedTuple):
    """The play between two redeals, beside the best that its face-up cards allowed."""

    start: int  # the moves made before it
    got: int  # the cards that went home in it
    most: int  # and that could have
    slip: int | None = None  # the moves made before the first that put `most` out of reach
    better: tuple[Move, ...] = ()  # from there, a line that gets `most`


class Adviser(ABC, Generic[R]):
    # Positions, for a verdict when the asker names no budget.
    budget: ClassVar[float] = float("inf")
    # Why a losing move was no mistake, although the coach would have chosen another.
    close_call: ClassVar[Phrase] = Phrase("close call")

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @abstractmethod
    def winning_moves(self, table: Any, budget: float) -> list[Move] | None:
        """With every card known. None proves that there is no win."""

    @abstractmethod
    def advise(self, imagined: Any) -> Hint:
        """The best move in a position that has one. Its hidden cards are in a made-up order."""

    @abstractmethod
    def is_clear_error(self, table: Any, move: Move) -> bool:
        """Whether a move that threw away the win looked clearly worse at the time."""

    def is_endgame(self, table: Any) -> bool:
        """Whether so little is left, and none of it hidden, that a hint costs next to nothing."""
        return False

    def compare(
        self, table: Any, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison:
        """`played` runs from the mistake to the game's end; `win` follows the better plan."""
        return Comparison((played[0],), better.plan, better.reason)

    def luck(self, table: Any, played: Sequence[Move]) -> Phrase | None:
        """What the hidden cards had to be for the first move played to keep the win, if known."""
        return None

    def chance(self, imagined: Any) -> float | None:
        """How likely the coach is to win from here, in a game where it can estimate that."""
        return None

    def rounds(self, tables: Sequence[Any], moves: Sequence[Move]) -> tuple[Round, ...]:
        """For the review of a game with redeals. `tables` has the deal, then one for each move."""
        return ()

    def promises(self, deal: int) -> bool | None:
        """Whether a quick player of the game's own wins the deal. None if there is no such player.

        Daily deals are chosen by this, so its answers must never change.
        """
        return None

    def level(self, deal: int) -> str | None:
        """For a game with such a player: the deal's grade, or empty if it is not one to deal."""
        return None

    @final
    def hint(self, table: Any) -> Hint:
        """Only the view gets past here, so no adviser can peek."""
        return self.advise(self.rules.as_seen(table))

    def solve(self, table: Any, budget: float | None = None) -> Solution:
        """The budget is a number of positions, so the answer is the same on every machine."""
        try:
            moves = self.winning_moves(table, self.budget if budget is None else budget)
        except OutOfBudget:
            return Solution("unknown")
        return Solution("unwinnable") if moves is None else Solution("winnable", tuple(moves))
