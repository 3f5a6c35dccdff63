"""The adviser for the games that consolidate."""

from collections.abc import Sequence
from math import inf

from app.engine.games.monte_carlo import MonteCarlo
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Details, Grading
from app.solver.answers import Hint
from app.solver.sliding import hindsight
from app.solver.sliding.casual import casual_games
from app.solver.sliding.grid import cells_of
from app.solver.sliding.lines import move_for, winning_moves
from app.solver.sliding.planner import best_plan, chance, is_clearly_better
from app.solver.sliding.reasons import after, round_hint


class SlidingAdviser(Adviser[MonteCarlo]):
    budget = inf
    grading = Grading(casual_games, games=100, limits=(10, 45))

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, table, budget)

    def advise(self, imagined: Table) -> Hint:
        rules, ready = self.rules, imagined
        take: list[Move] = []
        while True:
            plan = best_plan(rules, rules.view(ready))
            take += [move_for(cells_of(ready), removal) for removal in plan.removals]
            ready = after(rules, imagined, take)
            # Gaps at the very end need no closing, so the round runs on into the next.
            if STOCK in (moves := rules.moves(ready)) or not moves:
                return round_hint(rules, imagined, take, plan.verdict)

    def promises(self, deal: int) -> bool:
        return self.solve(self.rules.deal(deal)).verdict == "winnable"

    def blame(
        self, table: Table, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison | Phrase:
        if not self._is_clear_error(table, played[0]):
            return Phrase("close call")
        return hindsight.compare(self.rules, table, played, better.plan, win)

    def details(
        self, tables: Sequence[Table], moves: Sequence[Move], unlucky: int | None
    ) -> Details:
        if unlucky is None:
            return Details()
        return Details(hindsight.luck(self, tables[unlucky], moves[unlucky:]))

    def estimates(self, tables: Sequence[Table]) -> tuple[float, ...]:
        return tuple(chance(self.rules, self.rules.view(table)) for table in tables)

    def _is_clear_error(self, table: Table, move: Move) -> bool:
        view = self.rules.view(table)
        best = best_plan(self.rules, view)
        if sum(view.unseen) <= 1:
            return best.wins == 1
        then = table if move == STOCK else self.rules.apply(table, move)
        rest = best_plan(self.rules, self.rules.view(then), consolidate_now=move == STOCK)
        return is_clearly_better(best, rest)


class ThirteensAdviser(SlidingAdviser):
    grading = SlidingAdviser.grading._replace(limits=(39, 64))
