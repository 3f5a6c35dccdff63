"""Spider: what its solver decides, what hints and reviews cost, and how far apart its levels are.

The coach's wins take too long to count here: `monte autoplay spider-2 1-400` counts them.
"""

import json
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from app.solver import coach, levels
from app.solver.review import positions, review
from tests.servers import Server
from tests.solver.spider_players import (
    FOUR_SUITS,
    ONE_SUIT,
    SPIDERS,
    plain_game,
    short_sighted_game,
)
from tools.benchmarks.load import cpu_a_move, percentile
from tools.benchmarks.lucie import share, timed
from tools.benchmarks.report import report
from tools.benchmarks.solver import peak_megabytes

DEALS = range(1, 201)
HINTED = range(1, 9)
REVIEWS = 30
GRADED = range(1, 801)


def verdicts(rules):
    solved = [timed(coach.solve_deal, rules, deal) for deal in DEALS]
    found, costs = Counter(it.verdict for it, _ in solved), [cost for _, cost in solved]
    print(f"  Winnable: {share(found['winnable'], len(DEALS))}; {dict(found)}")
    report("CPU a deal", 1000 * fmean(costs), " ms", at_most=1000)
    report("The slowest verdict", max(costs), " s")


def hints(rules, move):
    costs = []
    for deal in HINTED:
        # Along a good player's game, and along a poor one's.
        for moves, _ in short_sighted_game(rules, deal, 1000), plain_game(rules, deal):
            costs += [timed(coach.hint, rules, it)[1] for it in positions(rules, deal, moves)[:-1]]
    slow = percentile(costs, 0.95)
    name = f"Of {len(costs)} hints, 95th percentile ({1000 * slow:.0f} ms)"
    report(name, slow / move, " moves", at_most=200)
    report("The slowest hint", max(costs), " s", at_most=1)


def reviews(rules):
    """Of games that ended with cards left. The two players take turns."""
    found = []
    for deal in DEALS:
        moves, won = (plain_game if deal % 2 else short_sighted_game)(rules, deal)
        if not won and len(found) < REVIEWS:
            found.append(timed(review, rules, deal, moves))
    causes, costs = Counter(it.cause for it, _ in found), [cost for _, cost in found]
    reached = share(len(found) - causes["unknown"], len(found))
    print(f"  Reviews that reach a cause: {reached}; {dict(causes)}")
    report("CPU a review", fmean(costs), " s", at_most=4)
    report("The slowest review", max(costs), " s", at_most=10)


def grades(rules):
    graded = {deal: timed(levels.level_of, rules, deal) for deal in GRADED}
    cost = sum(cost for _, cost in graded.values())
    groups = [[it for it in GRADED if graded[it][0] == level] for level in levels.GRADES[::-1]]
    print(f"  Easy, medium and hard, of {len(GRADED)} deals: {[len(deals) for deals in groups]}")
    report("Finding a deal of the rarest level", cost / min(map(len, groups)), " s", at_most=2)
    # Each game's player wins neither nearly all of its deals nor nearly none.
    lookahead = 1000 if rules is FOUR_SUITS else 300

    def wins(deal):
        if rules is ONE_SUIT:
            return plain_game(rules, deal)[1]
        return short_sighted_game(rules, deal, lookahead)[1]

    counts = [(sum(map(wins, deals)), len(deals)) for deals in groups]
    gap = 100 * min(a - b for a, b in pairwise(won / games for won, games in counts))
    rates = ", ".join(share(*count) for count in counts)
    report(f"A player wins {rates}; smaller gap", gap, " points", above=0)


def memory():
    """In a process of its own, so that the memory is the search's."""
    command = [sys.executable, "-m", __name__]
    megabytes = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    report("Peak memory of searches with no budget", megabytes, " MB", at_most=250)


def run(folder):
    with Server(f"sqlite:///{folder}/spider.db") as server:
        move = cpu_a_move(server)
    for rules in SPIDERS:
        print(f"  {rules.name}")
        verdicts(rules)
        hints(rules, move)
        reviews(rules)
        grades(rules)
    memory()


if __name__ == "__main__":
    # Late in lost games, both kinds of search run until they are as large as they may be.
    for deal in range(1, 4):
        moves = plain_game(FOUR_SUITS, deal)[0]
        tables = positions(FOUR_SUITS, deal, moves)
        for table in tables[len(tables) * 2 // 3], tables[-5]:
            coach.adviser(FOUR_SUITS).solve(table, float("inf"))
    print(peak_megabytes())
