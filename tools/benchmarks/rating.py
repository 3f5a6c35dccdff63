"""Ratings of simulated players after 40 games: their order, their doubt, and the deals they get."""

from random import Random
from statistics import fmean

from tests.solver.rated_players import (
    PLAYERS,
    at_level,
    rating_from,
    results_of,
    share_in_order,
    share_that_agree,
    wins_when_matched,
)
from tools.benchmarks.report import report

DEALS = range(2001, 2601)  # none of those that the landmarks come from
TRIALS = 500


def describe(rules, results):
    random, truth = Random(3), 1000 * fmean(game.won for game in results)
    ratings = [rating_from(rules, results, random) for _ in range(TRIALS)]
    report("  wins in 1,000", round(truth))
    report("  mean rating", round(fmean(it.value for it in ratings)))
    report("  mean doubt", round(fmean(it.doubt for it in ratings)))
    is_within = (abs(it.value - truth) <= it.doubt for it in ratings)
    report("  the truth is within its doubt", 100 * fmean(is_within), "%", at_least=90)
    for level in ("easy", "hard"):
        some = at_level(rules, results, level)
        mean = fmean(rating_from(rules, some, random).value for _ in range(TRIALS))
        report(f"  mean rating on {level} deals", round(mean))
    report("  those two agree", 100 * share_that_agree(rules, results, TRIALS), "%", at_least=90)
    matched = fmean(wins_when_matched(rules, results, random) for _ in range(20))
    report("  wins of deals that follow its rating", 100 * matched, "%")


def run(folder):
    for rules, players in PLAYERS.items():
        results = results_of(rules, players, DEALS)
        for name, games in results.items():
            print(f"  {rules.name}, {name}")
            describe(rules, games)
        in_order = 100 * share_in_order(rules, results, TRIALS)
        report(f"{rules.name}: all four in order", in_order, "%", at_least=90)
