"""What the solver can do for a game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import sqrt
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, final

from app.engine.cards import Card
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import Finding, Hint, OutOfBudget, Solution, Verdict
from app.solver.general import casual, chances, coach, hindsight, search
from app.solver.general.chances import Trial

R = TypeVar("R", bound=Solitaire)
S = TypeVar("S", Table, int)  # where a search starts: a position, or a deal

_LONGEST_GLANCE = 3000  # positions


class Grading(NamedTuple):
    """How a game's deals are told apart: by how often a quick player wins them."""

    player: Callable[[Any, int], Iterator[object]]  # of the rules and a deal: true for each win
    games: int
    limits: tuple[int, int]  # the wins that make a deal medium, and easy
    budget: int = 2000  # to prove that a deal with no wins is hard, and not lost


class Comparison(NamedTuple):
    """What was played, beside what would have done better. Both start from one position."""

    played: tuple[Move, ...]
    better: tuple[Move, ...]
    advice: Phrase
    meets: tuple[Card, ...] = ()  # those that the advice says will come together
    fault: Phrase | None = None  # what was wrong with the move, beyond that it lost


class Round(NamedTuple):
    """The play between two redeals, beside the best that its face-up cards allowed."""

    start: int  # the moves made before it
    got: int  # the cards that went home in it
    most: int  # and that could have
    slip: int | None = None  # the moves made before the first that put `most` out of reach
    better: tuple[Move, ...] = ()  # from there, a line that gets `most`
    lesson: Comparison | None = None  # that move, beside the first of this line


class Adviser(Generic[R]):
    """Solves, coaches, deals and reviews any game. A specialist overrides what it does better."""

    # Positions, for a verdict when the asker names no budget. Hints and reviews get a share of it.
    budget: ClassVar[float] = 50_000
    grading = Grading(casual.casual_games, games=10, limits=(1, 3))

    def __init__(self, rules: R) -> None:
        self.rules = rules

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        """A win, with every card known. None proves that there is none. Raises `OutOfBudget`."""
        return search.winning_moves(self.rules, table, budget)

    def winning_moves_of_deal(self, deal: int, budget: float) -> list[Move] | None:
        """The same from the start of a deal, for a solver that needs no table laid out."""
        return self.winning_moves(self.rules.deal(deal), budget)

    def examine(self, table: Table, budget: float) -> Finding:
        """A verdict without its moves, for a solver that can give that more cheaply."""
        verdict = self.solve(table, budget).verdict
        return Finding(verdict, spent=budget if verdict == "unknown" else 0)

    def advise(self, imagined: Table) -> Hint:
        """The best move in a position that has one. Its unseen cards are in a made-up order."""
        solve = partial(self.solve, budget=self.budget / 20)
        return coach.advise(self.rules, self.rules.view(imagined), solve)

    def promises(self, deal: int) -> bool:
        """Whether a deal may be a daily. It must be winnable, and the answer must never change."""
        return any(islice(self.grading.player(self.rules, deal), self.grading.games))

    def opening(self, table: Table, line: Iterable[Move]) -> tuple[Move, ...]:
        """As much of a line as a review names: up to its first real choice."""
        return hindsight.to_first_choice(self.rules, table, line)

    def compare(
        self,
        table: Table,
        played: Sequence[Move],
        better: tuple[Move, ...],
        win: Sequence[Move],
        effort: float,
    ) -> Comparison:
        """Words the two ways on. The first of `played` lost, and `better` begins `win`."""
        return Comparison((played[0],), better, hindsight.advice(self.rules, better, played[0]))

    def looked_worse(
        self, table: Table, move: Move, better: tuple[Move, ...], tried: Trial
    ) -> bool | None:
        """Whether the cards in view showed that a move was clearly worse. None if we can't tell."""
        return tried.other_is_clearly_better

    def luck_can_save(self, table: Table, move: Move, effort: float) -> bool | None:
        """Whether a move wins in some order of the hidden cards. None if we can't tell."""
        judge = partial(self.outcome, effort=effort)
        return chances.luck_can_save(self.rules, table, move, judge, effort)

    def luck(
        self, table: Table, played: Sequence[Move], win: Sequence[Move], effort: float
    ) -> Phrase | None:
        """What the bad luck was. The first of `played` lost by it, where `win` would have won."""
        return hindsight.turned_up(self.rules, table, played[0])

    def outcome(self, imagined: Table, effort: float) -> Verdict:
        """How a game ends from one of the positions over which a chance is counted."""
        return self.glance(imagined, effort)

    def rounds(self, tables: Sequence[Table], moves: Sequence[Move]) -> tuple[Round, ...]:
        """The play between redeals, in a game that is judged by that."""
        return ()

    def estimates(self, tables: Sequence[Table]) -> tuple[float, ...]:
        """The coach's chance of winning from each position, if it has an estimate."""
        return ()

    @final
    def hint(self, table: Table) -> Hint:
        """The coach's hint. Only the view gets past here, so no adviser can peek."""
        return self.advise(self.rules.as_seen(table))

    @final
    def solve(self, table: Table, budget: float | None = None) -> Solution:
        """The budget is a number of positions, so the answer is the same on every machine."""
        return self._solution(self.winning_moves, table, budget)

    @final
    def solve_deal(self, deal: int, budget: float | None = None) -> Solution:
        """The same as `solve` on the deal's first position."""
        return self._solution(self.winning_moves_of_deal, deal, budget)

    def _solution(
        self, find: Callable[[S, float], list[Move] | None], start: S, budget: float | None
    ) -> Solution:
        try:
            moves = find(start, self.budget if budget is None else budget)
        except OutOfBudget:
            return Solution("unknown")
        return Solution("unwinnable") if moves is None else Solution("winnable", tuple(moves))

    @final
    def glance(self, table: Table, effort: float) -> Verdict:
        """The verdict of a search that is small enough to make by the hundred."""
        return self.examine(table, min(_LONGEST_GLANCE, self.budget / 100) * sqrt(effort)).verdict
