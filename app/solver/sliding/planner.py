"""The coach's plan for a round of Monte Carlo or Thirteens, and its chance of winning.

It is given the view, so it cannot know the stock's order. A plan is its first removal and then the
plan from there, so asking again part way through a round gives the rest of it.
"""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import OutOfBudget, Verdict
from app.solver.sliding import trials
from app.solver.sliding.grid import cells_of
from app.solver.sliding.outlook import Outlook
from app.solver.sliding.packed import GAP_BYTE, Packing, Removal, encode, packing
from app.solver.sliding.rounds import patient_rounds, plainest, rounds
from app.solver.sliding.search import Search

# With this few unseen cards, every order of them is solved.
_FEW_UNSEEN = 3
_POSITIONS_AN_ORDER = 400
_POSITIONS_WHEN_ALL_IS_SEEN = 200_000
# A plan that scores this much below another is clearly worse: five points, and some for noise.
_CLEARLY = 0.07
# How close to 0 or 1 a chance may come without proof.
_DOUBT = 0.002

# The hints of one round judge the same positions.
_outlook = lru_cache(maxsize=4)(Outlook)


class Plan(NamedTuple):
    removals: list[Removal]  # to be made before consolidating
    score: float  # the outlook's chance, to compare with other plans for the same round
    wins: float | None = None  # the share of the stock's orders proved to win, if few are left
    hopeless: bool = False  # proved to lose in every order

    @property
    def verdict(self) -> Verdict:
        return "unwinnable" if self.hopeless else "winnable" if self.wins == 1 else "unknown"


def best_plan(rules: Solitaire, view: Table, *, consolidate_now: bool = False) -> Plan:
    """For a position that has a move."""
    pack, grid, unseen = _packed(rules, view)
    if len(unseen) <= 1:
        return _exact_plan(pack, grid, [] if consolidate_now else pack.removals(grid), unseen)
    if consolidate_now:
        return _best(pack, patient_rounds(grid, []), unseen)
    return _plan(pack, grid, unseen)


def is_clearly_better(plan: Plan, other: Plan) -> bool:
    if plan.wins is not None and other.wins is not None:
        return plan.wins > other.wins
    return plan.score - other.score >= _CLEARLY


def chance(rules: Solitaire, view: Table) -> float:
    """The probability that the coach wins from here. It is 0 or 1 only where that is proved."""
    pack, grid, unseen = _packed(rules, view)
    removals = pack.removals(grid)
    if not removals and _is_idle(grid, unseen):
        return float(not any(grid))
    if len(unseen) > _FEW_UNSEEN:
        outlook = _outlook(pack, unseen)
        estimate = outlook.chance(max(patient_rounds(grid, removals), key=outlook.odds))
    else:
        plan = best_plan(rules, view)
        estimate = plan.wins or 0.0
        if plan.hopeless or (estimate and len(unseen) <= 1):
            return estimate
    return min(max(estimate, _DOUBT), 1 - _DOUBT)


def _packed(rules: Solitaire, view: Table) -> tuple[Packing, bytes, bytes]:
    return packing(rules), encode(cells_of(view)), encode(rules.unseen_cards(view))


def _is_idle(grid: bytes, unseen: bytes) -> bool:
    """Whether consolidating at once would change nothing."""
    return GAP_BYTE not in (grid if unseen else grid.rstrip(GAP_BYTE))


# The first hint of a round works out the others.
@lru_cache(maxsize=64)
def _plan(pack: Packing, grid: bytes, unseen: bytes) -> Plan:
    plan = _best(pack, patient_rounds(grid, pack.removals(grid)), unseen)
    if not plan.removals:
        return plan
    first, left = plan.removals[0], bytearray(grid)
    left[first[1]] = left[first[2]] = 0
    rest = _plan(pack, bytes(left), unseen)
    return rest._replace(removals=[first, *rest.removals], hopeless=plan.hopeless)


def _best(pack: Packing, ways: dict[bytes, list[Removal]], unseen: bytes) -> Plan:
    """Chooses between rounds, which are given by the ranks that they leave face up."""
    outlook = _outlook(pack, unseen)
    ranked = sorted(((outlook.odds(known), known) for known in ways), reverse=True)
    odds = {known: it for it, known in ranked}
    if len(unseen) > _FEW_UNSEEN:
        best = trials.best_round(pack, odds, unseen)
        return Plan(ways[best], outlook.chance(best))
    best, wins, hopeless = _best_in_every_order(pack, list(odds), unseen)
    return Plan(ways[best], outlook.chance(best), wins, hopeless)


def _best_in_every_order(
    pack: Packing, ranked: list[bytes], unseen: bytes
) -> tuple[bytes, float, bool]:
    """Returns the round that wins in most orders, their share, and whether all are proved lost."""
    orders = sorted({bytes(order) for order in permutations(unseen)})
    best, most, proved = ranked[0], 0, True
    for known in ranked:
        wins = len(orders)
        for order in orders:
            try:
                wins -= Search(pack, _POSITIONS_AN_ORDER).win(known + order) is None
            except OutOfBudget:
                wins, proved = wins - 1, False
            if wins <= most:
                break
        if wins > most:
            best, most = known, wins
        if most == len(orders):
            break
    return best, most / len(orders), proved and not most


def _exact_plan(pack: Packing, grid: bytes, removals: list[Removal], unseen: bytes) -> Plan:
    """Nothing is hidden, and any win will do: the largest round is the quickest."""
    options = rounds(grid, removals)
    ranked = sorted(dict(options[_is_idle(grid, unseen) :]), key=lambda known: (len(known), known))
    search = Search(pack, _POSITIONS_WHEN_ALL_IS_SEEN)
    proved = True
    try:
        for known in ranked:
            if search.win(known + unseen) is not None:
                return Plan(plainest(options, known), 1.0, 1.0)
    except OutOfBudget:
        proved = False
    return Plan(plainest(options, ranked[0]), 0.0, 0.0, hopeless=proved)
