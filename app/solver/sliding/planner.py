"""The coach's plan for a round of Monte Carlo or Thirteens, and its chance of winning.

It is given the view, so it cannot know the stock's order. A round's worth depends only on the
position that it leads to: after one step of the best plan, the rest of it is still the best.
"""

from functools import lru_cache
from itertools import permutations
from math import sqrt
from typing import NamedTuple

from app.engine.monte_carlo import CELLS
from app.engine.rules import AnyRules, View
from app.solver.answers import OutOfBudget
from app.solver.sliding import trials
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


def best_plan(rules: AnyRules, view: View, *, consolidate_now: bool = False) -> Plan:
    """For a position that has a move."""
    pack, grid, unseen = _packed(rules, view)
    removals = [] if consolidate_now else pack.removals(grid)
    if len(unseen) <= 1:
        return _exact_plan(pack, grid, removals, unseen)
    ranked = _ranked(pack, grid, removals, unseen)
    if len(unseen) > _outlook(pack, unseen).model.tried_from:
        return Plan(ranked[0][2], ranked[0][0])
    if len(unseen) > _FEW_UNSEEN:
        return _best_in_trials(pack, ranked, unseen)
    plan = _best_in_every_order(pack, ranked, unseen)
    # Nothing is proved lost if a round was too large to be tried: there is one with a pair more.
    most_cards = _most_cards(pack, grid, unseen)
    if len(rounds(grid, removals, most_cards + 2)) > len(rounds(grid, removals, most_cards)):
        return plan._replace(hopeless=False)
    return plan


def is_clearly_better(plan: Plan, other: Plan) -> bool:
    if plan.wins is not None and other.wins is not None:
        return plan.wins > other.wins
    return plan.score - other.score >= _CLEARLY


def chance(rules: AnyRules, view: View) -> float:
    """The probability that the coach wins from here. It is 0 or 1 only where that is proved."""
    pack, grid, unseen = _packed(rules, view)
    removals = pack.removals(grid)
    if not removals and _is_idle(grid, unseen):
        return float(not any(grid))
    if len(unseen) > _FEW_UNSEEN:
        score = _ranked(pack, grid, removals, unseen)[0][0]
        estimate = _EDGE_OF_TRIALS * score / (_EDGE_OF_TRIALS * score + 1 - score)
    else:
        plan = best_plan(rules, view)
        estimate = plan.wins or 0.0
        if plan.hopeless or (estimate and len(unseen) <= 1):
            return estimate
    return min(max(estimate, _DOUBT), 1 - _DOUBT)


def _packed(rules: AnyRules, view: View) -> tuple[Packing, bytes, bytes]:
    return packing(rules), encode("".join(pile) for pile in view.piles), encode(view.unseen)


def _is_idle(grid: bytes, unseen: bytes) -> bool:
    """Whether consolidating at once would change nothing."""
    return GAP_BYTE not in (grid if unseen else grid.rstrip(GAP_BYTE))


def _most_cards(pack: Packing, grid: bytes, unseen: bytes) -> int:
    """How many more the round may take. One that a player has made too large has no limit."""
    room = _outlook(pack, unseen).model.most_cards - grid.count(GAP_BYTE)
    return room if room >= 0 else CELLS


# A round's outlook, the ranks that it leaves face up, and its removals.
_Candidate = tuple[float, bytes, list[Removal]]


def _ranked(pack: Packing, grid: bytes, removals: list[Removal], unseen: bytes) -> list[_Candidate]:
    options = rounds(grid, removals, _most_cards(pack, grid, unseen))[_is_idle(grid, unseen) :]
    score = _outlook(pack, unseen).score
    return sorted(
        ((score(known), known, way) for known, way in dict(options).items()), reverse=True
    )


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
