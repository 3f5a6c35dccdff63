"""The coach's plan for a round of Monte Carlo or Thirteens.

It is given the view, so it cannot know the stock's order. A round's worth depends only on the
position that it leads to: after one step of the best plan, the rest of it is still the best.
"""

from itertools import permutations
from random import Random
from typing import NamedTuple

from app.engine.rules import AnyRules, View
from app.solver.answers import OutOfBudget
from app.solver.sliding import outlook
from app.solver.sliding.packed import GAP_BYTE, Packing, Removal, encode, packing
from app.solver.sliding.rounds import plainest, rounds
from app.solver.sliding.search import Search

# With this few unseen cards, every order of them is solved.
_FEW_UNSEEN = 3
_POSITIONS_AN_ORDER = 150
# With more, a fixed sample of orders is. It catches traps that the outlook misses, but it is
# noisy and plays as if the stock were known, so it has only a part in a round's worth.
_SAMPLES = 16
_SAMPLES_WEIGHT = 0.28
_POSITIONS_A_SAMPLE = 80
_POSITIONS_WHEN_ALL_IS_SEEN = 200_000


class Plan(NamedTuple):
    removals: list[Removal]  # to be made before consolidating
    score: float  # the estimated chance of winning
    wins: float | None = None  # the share of the stock's orders proved to win, if few are left
    hopeless: bool = False  # proved to lose in every order


def best_plan(rules: AnyRules, view: View, *, consolidate_now: bool = False) -> Plan:
    """For a position that has a move."""
    pack = packing(rules)
    grid, unseen = encode("".join(pile) for pile in view.piles), encode(view.unseen)
    removals = [] if consolidate_now else pack.removals(grid)
    # Whether consolidating at once would change nothing.
    idle = GAP_BYTE not in (grid if unseen else grid.rstrip(GAP_BYTE))
    if len(unseen) <= 1:
        return _exact_plan(pack, grid, removals, unseen, idle)

    ahead = outlook.Outlook(pack, unseen)
    most_cards = ahead.most_cards - grid.count(GAP_BYTE)
    options = rounds(grid, removals, most_cards)
    plans = dict(options)
    if idle:
        del plans[grid]
    ranked = sorted(((ahead.score(known), known) for known in plans), reverse=True)
    if len(unseen) > ahead.sampled_from:
        return Plan(plans[ranked[0][1]], ranked[0][0])
    if len(unseen) > _FEW_UNSEEN:
        worth, known = _best_by_samples(pack, ranked, unseen)
        return Plan(plans[known], worth)

    orders = sorted({bytes(order) for order in permutations(unseen)})
    best, most = ranked[0], 0
    # No round was too large to be tried, unless there is one with a pair more.
    proved = len(rounds(grid, removals, max(0, most_cards) + 2)) == len(options)
    for candidate in ranked:
        wins = len(orders)
        for order in orders:
            won = _wins(pack, candidate[1] + order, _POSITIONS_AN_ORDER)
            wins -= not won
            proved = proved and won is not None
            if wins <= most:
                break
        if wins > most:
            best, most = candidate, wins
        if most == len(orders):
            break
    return Plan(plans[best[1]], best[0], most / len(orders), hopeless=proved and not most)


def _best_by_samples(
    pack: Packing, ranked: list[tuple[float, bytes]], unseen: bytes
) -> tuple[float, bytes]:
    """The highest worth, and its round. A round is dropped once it cannot beat the best."""
    draw = Random(0).random
    orders = [bytes(sorted(unseen, key=lambda _: draw())) for _ in range(_SAMPLES)]
    best = -1.0, b""
    for score, known in ranked:
        worth = (1 - _SAMPLES_WEIGHT) * score + _SAMPLES_WEIGHT
        for index, order in enumerate(orders[:]):
            if worth <= best[0]:
                break
            if not _wins(pack, known + order, _POSITIONS_A_SAMPLE):
                worth -= _SAMPLES_WEIGHT / _SAMPLES
                orders.insert(0, orders.pop(index))  # likely to rule out the next round too
        if worth > best[0]:
            best = worth, known
    return best


def _wins(pack: Packing, ranks: bytes, budget: int) -> bool | None:
    """None if unsettled. Each search is fresh, so that no round's worth depends on another's."""
    try:
        return Search(pack, budget).win(ranks) is not None
    except OutOfBudget:
        return None


def _exact_plan(
    pack: Packing, grid: bytes, removals: list[Removal], unseen: bytes, idle: bool
) -> Plan:
    """Nothing is hidden, and any win will do: the largest round is the quickest."""
    options = rounds(grid, removals)
    ranked = sorted(dict(options[idle:]), key=lambda known: (len(known), known))
    search = Search(pack, _POSITIONS_WHEN_ALL_IS_SEEN)
    proved = True
    try:
        for known in ranked:
            if search.win(known + unseen) is not None:
                return Plan(plainest(options, known), 1.0, 1.0)
    except OutOfBudget:
        proved = False
    return Plan(plainest(options, ranked[0]), 0.0, 0.0, hopeless=proved)


def is_clearly_better(plan: Plan, other: Plan) -> bool:
    if plan.wins is not None and other.wins is not None:
        return plan.wins > other.wins
    return plan.score - other.score >= outlook.CLEARLY


def chance(rules: AnyRules, view: View) -> float:
    """The probability that the coach wins from here. It is 0 or 1 only where that is proved."""
    grid = encode("".join(pile) for pile in view.piles)
    if not view.unseen and not any(grid):
        return 1.0
    if GAP_BYTE not in (grid if view.unseen else grid.rstrip(GAP_BYTE)):
        if not packing(rules).removals(grid):
            return 0.0
    plan = best_plan(rules, view)
    if plan.hopeless:
        return 0.0
    if plan.wins == 1 and len(view.unseen) <= 1:
        return 1.0
    return min(max(plan.score if plan.wins is None else plan.wins, 0.01), 0.99)
