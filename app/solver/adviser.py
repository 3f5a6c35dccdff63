"""What the solver can do for a game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, final

from app.engine.cards import Card
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import Finding, Hint, OutOfBudget, Solution, Verdict
from app.solver.general import casual, coach, hindsight, search

R = TypeVar("R", bound=Solitaire)


class Grading(NamedTuple):
    """How a game's deals are told apart: by how often a quick player wins them."""

    player: Callable[[Any, int], Iterator[object]]  # of the rules and a deal: true for each win
    games: int
    limits: tuple[int, int]  # the wins that make a deal medium, and easy
    budget: int = 2000  # to prove that a deal with no wins is hard, and not lost


class Comparison(NamedTuple):
    """What lost a game, beside what would have kept the win. Both start from one position."""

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


class Details(NamedTuple):
    """What only the review's page needs. A game's ending does without it, to be quick."""

    luck: Phrase | None = None  # what had to be dealt
    rounds: tuple[Round, ...] = ()  # in a game with redeals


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

    def blame(
        self, table: Table, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison | Phrase:
        """The mistake, if the first move played looked clearly worse; or else why it was none.

        `played` lost the game. `better` keeps the win, and `win` follows it.
        """
        plan = hindsight.foreseeable(self.rules, table, better.plan)
        if not hindsight.is_clear_error(self.rules, table, played[0], plan, self._glance):
            return Phrase("close call with cards hidden")
        return Comparison((played[0],), plan, hindsight.advice(self.rules, plan) or better.reason)

    def details(
        self, tables: Sequence[Table], moves: Sequence[Move], unlucky: int | None
    ) -> Details:
        """For a whole game. `unlucky` is how many moves came before one that lost by bad luck."""
        if unlucky is None:
            return Details()
        return Details(
            luck=hindsight.luck(self.rules, tables[unlucky], moves[unlucky], self._glance)
        )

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
        try:
            moves = self.winning_moves(table, self.budget if budget is None else budget)
        except OutOfBudget:
            return Solution("unknown")
        return Solution("unwinnable") if moves is None else Solution("winnable", tuple(moves))

    def _glance(self, table: Table) -> Verdict:
        return self.examine(table, min(3000, self.budget / 100)).verdict
