"""The adviser for the games that consolidate."""

from collections.abc import Iterable, Sequence
from math import inf

from app.engine.deals import shuffled
from app.engine.games.monte_carlo import MonteCarlo
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Grading
from app.solver.answers import Hint
from app.solver.general.chances import Trial
from app.solver.sliding import hindsight
from app.solver.sliding.casual import casual_games
from app.solver.sliding.grid import cells_of, stock_of
from app.solver.sliding.lines import move_for, winning_moves
from app.solver.sliding.planner import best_plan, chance, is_clearly_better
from app.solver.sliding.reasons import after, round_hint


class SlidingAdviser(Adviser[MonteCarlo]):
    budget = inf
    grading = Grading(casual_games, games=100, limits=(10, 45))

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, cells_of(table) + stock_of(table), budget)

    def winning_moves_of_deal(self, deal: int, budget: float) -> list[Move] | None:
        # Laying the cards out on a table and reading them back would add a twelfth to the time.
        return winning_moves(self.rules, shuffled(deal), budget)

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
        return self.solve_deal(deal).verdict == "winnable"

    def opening(self, table: Table, line: Iterable[Move]) -> tuple[Move, ...]:
        """A whole round."""
        take = hindsight.first_removals(line)
        return (*take, STOCK) if self.rules.moves(after(self.rules, table, take)) else tuple(take)

    def compare(
        self,
        table: Table,
        played: Sequence[Move],
        better: tuple[Move, ...],
        win: Sequence[Move],
        effort: float,
    ) -> Comparison:
        return hindsight.compare(self.rules, table, played, better, win[len(better) :])

    def looked_worse(
        self, table: Table, move: Move, better: tuple[Move, ...], tried: Trial
    ) -> bool | None:
        # The coach also weighs how hard a win is to find, which the shuffles leave out. They
        # must still bear it out by one time in ten, or the review would show two equal chances.
        yours, other = tried.chances
        is_ahead = other.wins - yours.wins >= yours.tried / 10
        is_coach_s = is_ahead and self.hint(table).plan == better
        return (is_coach_s and self._is_clear_error(table, move)) or tried.other_is_clearly_better

    def luck(
        self, table: Table, played: Sequence[Move], win: Sequence[Move], effort: float
    ) -> Phrase | None:
        return hindsight.luck(self, table, played, effort)

    def estimates(self, tables: Sequence[Table]) -> tuple[float, ...]:
        return tuple(chance(self.rules, self.rules.view(table)) for table in tables)

    def _is_clear_error(self, table: Table, move: Move) -> bool:
        view = self.rules.view(table)
        best = best_plan(self.rules, view)
        then = table if move == STOCK else self.rules.apply(table, move)
        rest = best_plan(self.rules, self.rules.view(then), consolidate_now=move == STOCK)
        return is_clearly_better(best, rest)


class ThirteensAdviser(SlidingAdviser):
    grading = SlidingAdviser.grading._replace(limits=(39, 64))
