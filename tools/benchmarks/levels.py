"""How often simple players win each level, how common it is, and what grading costs."""

import time
from itertools import pairwise

from tests.lines import MONTE_CARLO, THIRTEENS
from tests.solver.players import PLAYERS, TAKING_ALL, deals_by_level, win_rate
from tools.benchmarks.report import report

DEALS = range(500_001, 501_501)
DEALS_A_LEVEL = 300
GAMES_A_DEAL = 3


def run(folder):
    for rules in (MONTE_CARLO, THIRTEENS):
        start = time.process_time()
        graded = deals_by_level(rules, DEALS)
        report(f"{rules.name}, a grade", 1000 * (time.process_time() - start) / len(DEALS), " ms")
        for level, deals in graded.items():
            share = 100 * len(deals) / len(DEALS)
            report(f"{rules.name}, {level} deals", share, "%", at_least=10)
        for player in PLAYERS:
            rates = [
                100 * win_rate(rules, player, deals[:DEALS_A_LEVEL], GAMES_A_DEAL)
                for deals in graded.values()
            ]
            name = f"{rules.name}, {player.__name__.replace('_', ' ')}"
            wins = ", ".join(f"{rate:.0f}% of {x}" for rate, x in zip(rates, graded, strict=True))
            gap = min(easier - harder for easier, harder in pairwise(rates))
            least = 15 if player in TAKING_ALL else 0  # for the others, the order must hold
            report(f"{name}, wins {wins}; smaller gap", gap, " points", at_least=least)
