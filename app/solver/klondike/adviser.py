"""The adviser for Klondike."""

from collections.abc import Sequence

from app.engine.building.klondike import Klondike, Layout
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.solver.adviser import Adviser, Comparison
from app.solver.answers import Hint, Verdict
from app.solver.klondike import hindsight, turning_point
from app.solver.klondike.coach.deals import level, promises
from app.solver.klondike.coach.hints import advise
from app.solver.klondike.exact.verdicts import winning_moves


class KlondikeAdviser(Adviser[Klondike]):
    budget = 800_000  # what fits in memory, with room to spare
    close_call = Phrase("close call with cards hidden")

    def __init__(self, rules: Klondike) -> None:
        super().__init__(rules)
        self._alternatives: dict[Layout, Hint] = {}  # a review needs its own twice

    def winning_moves(self, state: Layout, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, state, budget)

    def advise(self, imagined: Layout) -> Hint:
        return advise(self.rules, imagined)

    def promises(self, deal: int) -> bool:
        return promises(self.rules, deal)

    def level(self, deal: int) -> str:
        return level(self.rules, deal)

    def trace(
        self, states: Sequence[Layout], budget: int
    ) -> tuple[tuple[Verdict, ...], tuple[Move, ...]]:
        return turning_point.trace(self.rules, states, budget)

    def alternative(self, state: Layout) -> Hint:
        if state not in self._alternatives:
            self._alternatives[state] = hindsight.alternative(self.rules, state, self.hint)
        return self._alternatives[state]

    def is_clear_error(self, state: Layout, move: Move) -> bool:
        return hindsight.is_clear_error(self.rules, state, move, self.alternative(state).plan)

    def compare(
        self, state: Layout, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison:
        return hindsight.compare(self.rules, state, played[0], better.plan)

    def luck(self, state: Layout, played: Sequence[Move]) -> Phrase | None:
        return hindsight.luck(self.rules, state, played[0])
