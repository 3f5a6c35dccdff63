"""The adviser for Klondike."""

from collections.abc import Sequence

from app.engine.games.klondike import Klondike
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.table import Table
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
        self._alternatives: dict[Table, Hint] = {}  # a review needs its own twice

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, table, budget)

    def advise(self, imagined: Table) -> Hint:
        return advise(self.rules, imagined)

    def promises(self, deal: int) -> bool:
        return promises(self.rules, deal)

    def level(self, deal: int) -> str:
        return level(self.rules, deal)

    def trace(
        self, tables: Sequence[Table], budget: int
    ) -> tuple[tuple[Verdict, ...], tuple[Move, ...]]:
        return turning_point.trace(self.rules, tables, budget)

    def alternative(self, table: Table) -> Hint:
        if table not in self._alternatives:
            self._alternatives[table] = hindsight.alternative(self.rules, table, self.hint)
        return self._alternatives[table]

    def is_clear_error(self, table: Table, move: Move) -> bool:
        return hindsight.is_clear_error(self.rules, table, move, self.alternative(table).plan)

    def compare(
        self, table: Table, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison:
        return hindsight.compare(self.rules, table, played[0], better.plan)

    def luck(self, table: Table, played: Sequence[Move]) -> Phrase | None:
        return hindsight.luck(self.rules, table, played[0])
