"""Reviews of ordinary players' games: whether all that they say is true, and what they cost."""

from collections import Counter
from itertools import islice
from statistics import fmean

from app.solver.review import review
from tests.solver.ordinary_games import REVIEWED, ordinary_games
from tests.solver.review_claims import check
from tools.benchmarks.klondike_solver import timed
from tools.benchmarks.report import report

# How many losses of each game. Spider's take the longest, and say the least.
LOSSES = {"spider": 30, "spider-2": 15, "spider-4": 15}
USUAL_LOSSES = 100
WINS_AMONG = 40  # deals
EFFORTS = {"full effort": 1, "a sixteenth": 1 / 16}


def false_claims(rules, games, effort, name):
    said, costs, false = Counter(), [], 0
    for deal, moves in games:
        found, cost = timed(review, rules, deal, moves, effort)
        costs.append(cost)
        said["names a move"] += bool(found.instead)
        try:
            said += check(rules, deal, moves, found)
        except AssertionError as claim:
            print(f"  False, of deal {deal}: {claim}")
            false += 1
    print(f"  {rules.name}, {len(games)} {name}, {fmean(costs):.2f} s each: {dict(+said)}")
    return false


def run(folder):
    for rules in REVIEWED:
        count = LOSSES.get(rules.slug, USUAL_LOSSES)
        losses = list(islice(ordinary_games(rules, won=False), count))
        false = sum(false_claims(rules, losses, it, f"losses at {n}") for n, it in EFFORTS.items())
        if wins := list(ordinary_games(rules, won=True, last=WINS_AMONG)):
            false += false_claims(rules, wins, 1, "wins")
        report(f"{rules.name}, reviews with a false claim", false, at_most=0)
