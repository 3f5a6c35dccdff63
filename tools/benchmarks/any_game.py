"""The solver, coach, levels and review that a game gets with no specialist."""

from collections import Counter
from statistics import mean

from app.solver import coach, levels
from app.solver.review import positions, review
from tests.solver.scratch_games import ACES_UP, YUKON, hasty_moves
from tools.benchmarks.klondike_solver import timed
from tools.benchmarks.report import report

# Each game, with how many deals its coach plays.
PLAYED = {ACES_UP: 200, YUKON: 12}
REVIEWED = range(1, 15)
DAYS = range(2027010100, 2027010600, 100)


def hints(rules, deals):
    wins, costs = 0, []
    for deal in range(1, deals + 1):
        table, met = rules.deal(deal), set()
        while rules.moves(table) and table not in met:
            met.add(table)
            hint, cost = timed(coach.hint, rules, table)
            table = rules.apply(table, hint.move)
            costs.append(cost)
        wins += not rules.cards_left(table)
    report(f"{rules.name}, the coach's wins in {deals}", wins, at_least=1)
    report(f"{rules.name}, a hint", 1000 * mean(costs), " ms")
    report(f"{rules.name}, the slowest hint", max(costs), " s", at_most=1)


def deals(rules):
    for level in levels.GRADES:
        found, cost = timed(levels.pick_deals, rules, level, list(range(1000, 1400)), 2)
        report(f"{rules.name}, finding a deal that is {level}", cost / len(found), " s", at_most=5)
    costs = [timed(levels.first_winnable, rules, start)[1] for start in DAYS]
    report(f"{rules.name}, the slowest of {len(DAYS)} dailies", max(costs), " s", at_most=5)


def reviews(rules):
    games = ((deal, hasty_moves(rules, deal)) for deal in REVIEWED)
    lost = [game for game in games if rules.cards_left(positions(rules, *game)[-1])]
    found = [timed(review, rules, *game) for game in lost]
    print(f"  {rules.name}, {len(found)} reviews: {dict(Counter(it.cause for it, _ in found))}")
    report(f"{rules.name}, the slowest review", max(cost for _, cost in found), " s", at_most=15)


def run(folder):
    for rules, count in PLAYED.items():
        hints(rules, count)
        deals(rules)
        reviews(rules)
