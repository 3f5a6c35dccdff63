"""The adviser for the games that consolidate, and the reasons for its hints."""

from app.engine.grid import GAP, Grid
from app.engine.monte_carlo import MonteCarlo
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.solver.adviser import Adviser
from app.solver.answers import Hint
from app.solver.sliding.planner import Plan, best_plan, is_clearly_better
from app.solver.sliding.search import move_for, winning_moves

# By how many removals there are to make: without a consolidation to follow, and with one.
_STEPS = (
    ("take one", "take one and consolidate"),
    ("take two", "take two and consolidate"),
    ("take several", "take several and consolidate"),
)


class SlidingAdviser(Adviser[MonteCarlo]):
    def winning_moves(self, state: Grid, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, state, budget)

    def advise(self, imagined: Grid) -> Hint:
        plan = best_plan(self.rules, self.rules.view(imagined))
        moves = [move_for(imagined.cells, removal) for removal in plan.removals]
        return Hint(moves[0] if moves else STOCK, self._reason(imagined, plan, moves))

    def is_clear_error(self, state: Grid, move: Move) -> bool:
        view = self.rules.view(state)
        best = best_plan(self.rules, view)
        if len(view.unseen) <= 1:
            return best.wins == 1
        after = state if move == STOCK else self.rules.apply(state, move)
        rest = best_plan(self.rules, self.rules.view(after), consolidate_now=move == STOCK)
        return is_clearly_better(best, rest)

    def _reason(self, state: Grid, plan: Plan, moves: list[Move]) -> Phrase:
        if plan.hopeless:
            return Phrase("hopeless")
        ready = state
        for move in moves:
            ready = self.rules.apply(ready, move)
        if not self.rules.cards_left(ready):
            return Phrase("clears" if len(moves) == 1 else "all can go")
        now = self.rules.moves(state)
        later = self.rules.upcoming(ready)
        if moves:
            step = Phrase(_STEPS[min(len(moves), 3) - 1][STOCK in self.rules.moves(ready)])
        elif now == [STOCK]:
            step = Phrase("consolidate")
        else:
            step = Phrase("leave and consolidate", move=now[0])

        if met := [move for move in later if move not in now]:
            return Phrase("brings together", step=step, move=met[0])
        if plan.wins == 1:
            return Phrase("wins from there", step=step)
        if later:
            return Phrase("keeps in hand", step=step, move=later[0])
        if dealt := min(len(ready.stock), ready.cells.count(GAP)):
            return Phrase("deals", step=step, count=dealt)
        return Phrase("nothing better", step=step)
