"""The coach's plan for a round of Monte Carlo or Thirteens.

It is given the view, so it cannot know the stock's order. A round's worth depends only on the
position that it leads to: after one step of the best plan, the rest of it is still the best.
"""

from itertools import permutations
from typing import NamedTuple

from app.engine.monte_carlo import CELLS
from app.engine.rules import AnyRules, View
from app.solver import outlook
from app.solver.answers import OutOfBudget
from app.solver.packed import GAP, Removal, encode, packing, removals_between, rounds
from app.solver.search import Search

# With this few unseen cards, every order of them is solved.
_FEW_UNSEEN = 3
_POSITIONS_AN_ORDER = 150
_POSITIONS_WHEN_ALL_IS_SEEN = 200_000


class Plan(NamedTuple):
    removals: list[Removal]  # to be made before consolidating
    score: float
    wins: float | None = None  # the share of the stock's orders proved to win, if few are left
    hopeless: bool = False  # proved to lose in every order


def best_plan(rules: AnyRules, view: View, *, consolidate_now: bool = False) -> Plan:
    """For a position that has a move."""
    pack = packing(rules)
    grid, unseen = encode("".join(pile) for pile in view.piles), encode(view.unseen)
    removals = [] if consolidate_now else pack.removals(grid)
    outcomes = rounds(grid, removals)
    if GAP not in (grid if unseen else grid.rstrip(GAP)):
        del outcomes[0]  # consolidating now would change nothing
    if len(unseen) > 1:
        outcomes = [o for o in outcomes if len(o) >= CELLS - outlook.MOST_CARDS] or outcomes[:1]
        score = outlook.Outlook(pack, unseen).score
        ranked = sorted(((score(known), known) for known in set(outcomes)), reverse=True)
    else:
        # Nothing is hidden, and any win will do: the largest round is the quickest.
        ranked = [(0.0, known) for known in sorted(set(outcomes), key=lambda o: (len(o), o))]
    if len(unseen) > _FEW_UNSEEN:
        return Plan(removals_between(grid, removals, ranked[0][1]), ranked[0][0])

    orders = {bytes(order) for order in permutations(unseen)}
    shared = Search(pack, _POSITIONS_WHEN_ALL_IS_SEEN)
    best, most, proved = ranked[0], 0, True
    for candidate in ranked:
        wins = len(orders)
        for order in sorted(orders):
            search = shared if len(unseen) <= 1 else Search(pack, _POSITIONS_AN_ORDER)
            try:
                wins -= search.win(candidate[1] + order) is None
            except OutOfBudget:
                wins, proved = wins - 1, False
            if wins <= most and (most or not proved):
                break
        if wins > most:
            best, most = candidate, wins
        if most == len(orders):
            break
    taken = removals_between(grid, removals, best[1])
    return Plan(taken, best[0], most / len(orders), hopeless=proved and not most)


def is_clearly_better(plan: Plan, other: Plan) -> bool:
    if plan.wins is not None and other.wins is not None:
        return plan.wins > other.wins
    return plan.score - other.score >= outlook.CLEARLY
