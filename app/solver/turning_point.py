"""Finding the move at which a game stopped being winnable."""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Any

from app.engine.moves import Move
from app.engine.stocks import Redeal
from app.engine.table import Table
from app.solver.adviser import Adviser
from app.solver.answers import Verdict
from app.solver.general.steps import commitments, endless_stock

_A_GLANCE = 3000  # positions, at most
# In multiples of the budget for a step.
_AT_THE_TURN = 7
_IN_ALL = 11


class _Bisection:
    """Narrows down where a game's positions stop being winnable.

    All before a winnable position are winnable, and all after an unwinnable one are not.
    """

    def __init__(self, expert: Adviser[Any], tables: Sequence[Table], budget: float) -> None:
        self._expert, self._tables, self._left = expert, tables, budget
        self.won, self.lost = -1, len(tables)  # the last known to be winnable; the first, not to be
        self.found_with = 0.0  # the budget that proved `won`

    def settles(self, index: int, budget: float) -> bool:
        """Searches one position, and says whether that gave a verdict."""
        budget = min(budget, self._left)
        verdict, spent = self._expert.examine(self._tables[index], budget)
        self._left -= spent
        if verdict == "winnable":
            self.won, self.found_with = index, budget
        elif verdict == "unwinnable":
            self.lost = index
        return verdict != "unknown"

    def narrow(self, budget: float) -> None:
        """Bisects with small searches. Where one runs out, it goes on to look on both sides."""
        first, last = self.lost, self.won  # the span of those that it could not settle
        while (before := min(first, self.lost)) - self.won > 1:
            if not self.settles(middle := (self.won + before) // 2, budget):
                first, last = middle, max(last, middle)
        while self.lost - (after := max(last, self.won)) > 1:
            if not self.settles(middle := (after + self.lost) // 2, budget):
                last = middle


def trace(
    expert: Adviser[Any], tables: Sequence[Table], budget: float
) -> tuple[tuple[Verdict, ...], tuple[Move, ...]]:
    """Each position's verdict, and a win from the last that is known to have one."""
    rules, stock = expert.rules, endless_stock(expert.rules)

    def stage(table: Table) -> Hashable:
        reachable = stock.within_reach(rules, table) if stock else ()
        return commitments(rules, table), frozenset(reachable)

    # The positions of one stage lead to one another, or to the same others: they share a verdict.
    stages = [list(alike) for _, alike in groupby(tables, stage)]
    search = _Bisection(expert, [alike[-1] for alike in stages], budget * _IN_ALL)
    glance = min(_A_GLANCE, budget / 2)
    search.settles(len(stages) - 1, budget)
    # Before a redeal, a win is dear to find and a loss often cheap: it saves time to go backward.
    while isinstance(rules.stock, Redeal) and search.won + 1 < search.lost < len(stages):
        if not search.settles(search.lost - 1, budget):
            break
    search.narrow(glance)
    # Only the position after the last winnable one can say which move lost.
    while search.won + 1 < search.lost and search.settles(search.won + 1, budget * _AT_THE_TURN):
        search.narrow(glance)

    verdicts: list[Verdict] = []
    for index, alike in enumerate(stages):
        later: Verdict = "unwinnable" if index >= search.lost else "unknown"
        verdicts += ["winnable" if index <= search.won else later for _ in alike]
    if search.won < 0:
        return tuple(verdicts), ()
    return tuple(verdicts), expert.solve(stages[search.won][-1], search.found_with).moves
