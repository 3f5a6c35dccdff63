"""The adviser for games that consolidate: Monte Carlo and Thirteens."""

from app.engine.grid import Grid
from app.engine.moves import STOCK, Move
from app.solver.adviser import HOPELESS, Adviser, those
from app.solver.answers import Hint
from app.solver.planner import Plan, best_plan, is_clearly_better
from app.solver.search import move_for, winning_moves


class SlidingAdviser(Adviser):
    def winning_moves(self, state: Grid, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, state, budget)

    def hint(self, state: Grid) -> Hint:
        plan = best_plan(self.rules, self.rules.view(state))
        moves = [move_for(state.cells, removal) for removal in plan.removals]
        return Hint(moves[0] if moves else STOCK, self._reason(state, plan, moves))

    def is_clear_error(self, state: Grid, move: Move) -> bool:
        view = self.rules.view(state)
        best = best_plan(self.rules, view)
        if len(view.unseen) <= 1:
            return best.wins == 1
        after = state if move == STOCK else self.rules.apply(state, move)
        rest = best_plan(self.rules, self.rules.view(after), consolidate_now=move == STOCK)
        return is_clearly_better(best, rest)

    def _reason(self, state: Grid, plan: Plan, moves: list[Move]) -> str:
        if plan.hopeless:
            return HOPELESS
        ready = state
        for move in moves:
            ready = self.rules.apply(ready, move)
        if not self.rules.cards_left(ready):
            return "This clears the board." if len(moves) == 1 else "All that is left can go now."
        now = self.rules.moves(state)
        later = self.rules.upcoming(ready)
        if moves:
            step = "Take this"
            if len(moves) > 1:
                step += " and one more" if len(moves) == 2 else " and a few more"
            step += ", then consolidate" if STOCK in self.rules.moves(ready) else ""
        else:
            step = f"Leave {those(now[0])} and consolidate" if now != [STOCK] else "Consolidate"

        if met := [move for move in later if move not in now]:
            return f"{step}: that brings {those(met[0])} together."
        if plan.wins == 1:
            return f"{step}: the board can be cleared from there."
        if later:
            return f"{step}: that keeps {those(later[0])} in hand for later."
        dealt = min(len(ready.stock), ready.cells.count(""))
        if dealt:
            return f"{step}: that deals {dealt} new card{'s' * (dealt > 1)}."
        return f"{step}: nothing else looks better."
