"""The coach's plan for a round of Monte Carlo or Thirteens, and its chance of winning.

It is given the view, so it cannot know the stock's order. A round's worth depends only on the
position that it leads to: after one step of the best plan, the rest of it is still the best.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations
from math import sqrt
from typing import NamedTuple

from app.engine.games.monte_carlo import CELLS
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import OutOfBudget, Verdict
from app.solver.sliding import trials
from app.solver.sliding.grid import cells_of
from app.solver.sliding.outlook import Outlook
from app.solver.sliding.packed import GAP_BYTE, Packing, Removal, encode, packing
from app.solver.sliding.rounds import plainest, rounds
from app.solver.sliding.search import Search

# With this few unseen cards, every order of them is solved.
_FEW_UNSEEN = 3
_POSITIONS_AN_ORDER = 400
_POSITIONS_WHEN_ALL_IS_SEEN = 200_000
# The outlook was fitted to play without trials, which improve the odds by about this much.
_EDGE_OF_TRIALS = 1.15
# A plan that scores this much below another is clearly worse: five points, and some for noise.
_CLEARLY = 0.07
# How close to 0 or 1 a chance may come without proof.
_DOUBT = 0.002

# The hints of one round judge the same positions.
_outlook = lru_cache(maxsize=4)(Outlook)


class Plan(NamedTuple):
    removals: list[Removal]  # to be made before consolidating
    score: float  # from 0 to 1, to compare with other plans for the same round
    wins: float | None = None  # the share of the stock's orders proved to win, if few are left
    hopeless: bool = False  # proved to lose in every order

    @property
    def verdict(self) -> Verdict:
        return "unwinnable" if self.hopeless else "winnable" if self.wins == 1 else "unknown"


_PERFECT = Plan([], 1.0, 1.0)


def best_plan(rules: Solitaire, view: Table, *, consolidate_now: bool = False) -> Plan:
    """For a position that has a move."""
    pack, grid, unseen = _packed(rules, view)
    removals = [] if consolidate_now else pack.removals(grid)
    if len(unseen) <= 1:
        return _exact_plan(pack, grid, removals, unseen)
    if len(unseen) > _outlook(pack, unseen).model.tried_from:
        return _best(pack, grid, removals, unseen, _best_in_outlook)
    judge = _best_in_trials if len(unseen) > _FEW_UNSEEN else _best_in_every_order
    return _best(pack, grid, removals, unseen, judge)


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
        score = _best(pack, grid, removals, unseen, _best_in_outlook).score
        estimate = _EDGE_OF_TRIALS * score / (_EDGE_OF_TRIALS * score + 1 - score)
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


# A round's outlook, the ranks that it leaves face up, and its removals.
_Candidate = tuple[float, bytes, list[Removal]]
_Judge = Callable[[Packing, list[_Candidate], bytes], Plan]


def _best(
    pack: Packing, grid: bytes, removals: list[Removal], unseen: bytes, judge: _Judge
) -> Plan:
    """The best small round, unless a large one is clearly better."""
    outlook = _outlook(pack, unseen)

    def options(most_cards: int) -> dict[bytes, list[Removal]]:
        return dict(rounds(grid, removals, most_cards)[_is_idle(grid, unseen) :])

    def best_of(ways: dict[bytes, list[Removal]]) -> Plan:
        ranked = sorted(
            ((outlook.score(known), known, ways[known]) for known in ways), reverse=True
        )
        return judge(pack, ranked, unseen)

    room = outlook.model.most_cards - grid.count(GAP_BYTE)
    small = options(room if room >= 0 else CELLS)
    plan = best_of(small)
    if not is_clearly_better(_PERFECT, plan):
        return plan
    if not (large := {known: way for known, way in options(CELLS).items() if known not in small}):
        return plan
    if is_clearly_better(other := best_of(large), plan):
        return other
    return plan._replace(hopeless=plan.hopeless and other.hopeless)


def _best_in_outlook(pack: Packing, ranked: list[_Candidate], unseen: bytes) -> Plan:
    score, _, removals = ranked[0]
    return Plan(removals, score)


def _best_in_trials(pack: Packing, ranked: list[_Candidate], unseen: bytes) -> Plan:
    """A round is dropped as soon as it cannot beat the best so far."""
    best = Plan([], -1.0)
    for score, known, removals in ranked:
        for ease in trials.ceilings(pack, known, unseen):
            if (worth := _worth(score, ease)) <= best.score:
                break
        else:
            best = Plan(removals, worth)
    return best


def _worth(score: float, ease: float) -> float:
    """By the geometric mean of the two odds. The margins keep either from having the only say."""
    odds = sqrt((score + 0.005) / (1.005 - score) * (ease + 0.05) / (1.05 - ease))
    return odds / (1 + odds)


def _best_in_every_order(pack: Packing, ranked: list[_Candidate], unseen: bytes) -> Plan:
    orders = sorted({bytes(order) for order in permutations(unseen)})
    best, most, proved = ranked[0], 0, True
    for candidate in ranked:
        wins = len(orders)
        for order in orders:
            try:
                wins -= Search(pack, _POSITIONS_AN_ORDER).win(candidate[1] + order) is None
            except OutOfBudget:
                wins, proved = wins - 1, False
            if wins <= most:
                break
        if wins > most:
            best, most = candidate, wins
        if most == len(orders):
            break
    return Plan(best[2], best[0], most / len(orders), hopeless=proved and not most)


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
