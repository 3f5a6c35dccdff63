"""The coach's estimate of its chance, against how often it goes on to win."""

import time
from bisect import bisect
from collections import defaultdict
from itertools import count, islice, pairwise
from random import Random
from statistics import fmean

from app.solver import coach
from app.solver.review import positions
from app.solver.sliding.grid import stock_of
from app.solver.sliding.planner import chance
from tests.lines import MONTE_CARLO, THIRTEENS, eager_line
from tools.benchmarks.report import report

DEALS = range(30_001, 30_401)
LATEST_STEP = 24
EDGES = (0, 0.3, 0.6, 0.8, 0.9, 0.97, 1)


def coach_line(rules, state):
    """The positions that the coach passes through from this one, and whether it wins."""
    line = [state]
    while rules.moves(state):
        line.append(state := rules.apply(state, coach.hint(rules, state).move))
    return line, not rules.cards_left(state)


def in_its_own_games(rules, deals):
    for deal in deals:
        line, won = coach_line(rules, rules.deal(deal))
        yield from ((state, won) for state in line if len(stock_of(state)) > 1)


def in_doubt(rules, deals):
    """The coach takes over from a player who takes every pair, once a game, where it is unsure.

    Most positions are nearly sure wins, which would hide how it does on the others.
    """

    def found():
        for deal in count(deals.start):
            # Not a choice among the game's own moves, which would favour games about to be lost.
            moves, step = eager_line(rules, deal)[0], Random(deal).randrange(LATEST_STEP)
            state = positions(rules, deal, moves[:step])[-1]
            if len(stock_of(state)) > 1 and 0 < chance(rules, rules.view(state)) < EDGES[-2]:
                yield state, coach_line(rules, state)[1]

    return islice(found(), 2 * len(deals))


def bands(rules, outcomes):
    """For each band of estimates: its edges, its positions, their mean estimate and share won."""
    found = defaultdict(list)
    for state, won in outcomes:
        estimate = chance(rules, rules.view(state))
        found[bisect(EDGES[1:-1], estimate)].append((estimate, won))
    return [
        (edges, len(found[band]), *map(fmean, zip(*found[band], strict=True)))
        for band, edges in enumerate(pairwise(EDGES))
        if band in found
    ]


def mean_gap(table):
    """In points, between the estimate and the share won, over all positions."""
    _, counts, estimates, shares = zip(*table, strict=True)
    return 100 * fmean([abs(a - b) for a, b in zip(estimates, shares, strict=True)], counts)


def cpu_an_estimate(rules):
    lines = [positions(rules, deal, eager_line(rules, deal)[0]) for deal in DEALS[:200]]
    views = [rules.view(state) for line in lines for state in line]
    start = time.process_time()
    for view in views:
        chance(rules, view)
    return (time.process_time() - start) / len(views)


def run(folder):
    for rules in (MONTE_CARLO, THIRTEENS):
        report(f"{rules.name}, an estimate", 1000 * cpu_an_estimate(rules), " ms", at_most=8)
        for games, outcomes in ("own games", in_its_own_games), ("in doubt", in_doubt):
            table = bands(rules, outcomes(rules, DEALS))
            report(f"{rules.name}, {games}, mean gap", mean_gap(table), " points", at_most=4)
            for (low, high), size, said, won in table:
                print(f"    {low:.0%} to {high:.0%}: said {said:.1%}, won {won:.1%} of {size}")
