"""Klondike's exact search and review: what they decide, and what they cost."""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from app.engine.catalogue import GAMES
from app.solver.coach import solve_deal
from app.solver.klondike.adviser import KlondikeAdviser
from app.solver.review import review
from tests.solver.klondike_games import DRAWS, hasty_game, plain_verdict, small_position
from tools.benchmarks.report import report
from tools.benchmarks.solver import peak_megabytes

DEALS = range(1, 301)
REVIEWS = range(1, 101)
SMALL_POSITIONS = range(2000)


def run(folder):
    for rules in DRAWS:
        # In a process of its own, so that the memory is the search's.
        command = [sys.executable, "-m", __name__, rules.slug]
        output = subprocess.check_output(command, cwd=Path(__file__).parents[2])
        decided, seconds, megabytes = json.loads(output)
        report(f"{rules.name}, decided of {len(DEALS)}", 100 * decided, "%", at_least=97)
        report(f"{rules.name}, CPU a deal", statistics.mean(seconds), " s", at_most=1)
        report(f"{rules.name}, median deal", 1000 * statistics.median(seconds), " ms")
        report(f"{rules.name}, slowest deal", max(seconds), " s")
        report(f"{rules.name}, peak memory", megabytes, " MB", at_most=250)
        reviews(rules)
        cross_check(rules)


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def reviews(rules):
    games = (hasty_game(rules, deal) for deal in REVIEWS)
    found = [timed(review, rules, game.deal, game.moves) for game in games if game.status != "won"]
    causes, seconds = Counter(it.cause for it, _ in found), [spent for _, spent in found]
    print(f"  {rules.name}, {len(found)} reviews: {dict(causes.most_common())}")
    report(f"{rules.name}, CPU a review", statistics.mean(seconds), " s", at_most=2)
    report(f"{rules.name}, slowest review", max(seconds), " s", at_most=10)


def cross_check(rules):
    """A win is checked by playing it, and a loss by trying every legal move."""
    checked = Counter()
    for seed in SMALL_POSITIONS:
        narrow, state = small_position(rules, seed, ranks=4 + seed % 5, columns=2 + seed // 5 % 4)
        verdict, line = KlondikeAdviser(narrow).solve(state)
        for move in line:
            assert not narrow.is_dead_end(state) and move in narrow.moves(state), seed
            state = narrow.apply(state, move)
        plain = plain_verdict(narrow, state, 5000)
        assert plain == verdict or (plain, verdict) == ("unknown", "unwinnable"), seed
        checked[plain] += 1
    print(f"  {rules.name}, small positions checked by the engine: {dict(checked.most_common())}")


if __name__ == "__main__":
    solved = [timed(solve_deal, GAMES[sys.argv[1]], deal) for deal in DEALS]
    share = statistics.mean(solution.verdict != "unknown" for solution, _ in solved)
    print(json.dumps([float(share), [seconds for _, seconds in solved], peak_megabytes()]))
