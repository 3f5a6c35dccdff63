"""The adviser for the games that consolidate."""

from collections.abc import Sequence

from app.engine.grid import Grid
from app.engine.monte_carlo import MonteCarlo
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import as_seen
from app.solver.adviser import Adviser, Comparison
from app.solver.answers import Hint
from app.solver.sliding import hindsight
from app.solver.sliding.lines import move_for, winning_moves
from app.solver.sliding.planner import Plan, best_plan, chance, is_clearly_better
from app.solver.sliding.reasons import RoundHint, after, round_hint


class SlidingAdviser(Adviser[MonteCarlo]):
    hints_are_rounds = True

    def winning_moves(self, state: Grid, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, state, budget)

    def advise(self, imagined: Grid) -> Hint:
        rules, ready = self.rules, imagined
        take: list[Move] = []
        while True:
            plan = best_plan(rules, rules.view(ready))
            take += [move_for(ready.cells, removal) for removal in plan.removals]
            ready = after(rules, imagined, take)
            # Gaps at the very end need no closing, so the round runs on into the next.
            if STOCK in (moves := rules.moves(ready)) or not moves:
                return round_hint(rules, imagined, take, plan)

    def rest_of(self, hint: Hint, state: Grid, made: Sequence[Move]) -> Hint | None:
        assert isinstance(hint, RoundHint)
        if not (left := [move for move in hint.plan if move not in made]):
            return None
        take = [move for move in left if move != STOCK]
        return round_hint(self.rules, as_seen(self.rules, state), take, hint.chosen)

    def hint_that_wins(self, state: Grid, budget: float) -> Hint:
        """For an exercise: the coach's, unless the stock that it cannot see makes that lose."""
        hint = self.hint(state)
        if self.solve(after(self.rules, state, hint.plan), budget).verdict == "winnable":
            return hint
        if not (win := self.solve(state, budget).moves):
            return hint
        take = hindsight.first_removals(win)
        return round_hint(self.rules, as_seen(self.rules, state), take, Plan([], 1.0, wins=1.0))

    def is_clear_error(self, state: Grid, move: Move) -> bool:
        view = self.rules.view(state)
        best = best_plan(self.rules, view)
        if len(view.unseen) <= 1:
            return best.wins == 1
        then = state if move == STOCK else self.rules.apply(state, move)
        rest = best_plan(self.rules, self.rules.view(then), consolidate_now=move == STOCK)
        return is_clearly_better(best, rest)

    def is_endgame(self, state: Grid) -> bool:
        return len(state.stock) <= 1

    def compare(
        self, state: Grid, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison:
        return hindsight.compare(self.rules, state, played, better.plan, win)

    def luck(self, state: Grid, played: Sequence[Move]) -> Phrase:
        return hindsight.luck(self, state, played)

    def chance(self, imagined: Grid) -> float:
        return chance(self.rules, self.rules.view(imagined))
