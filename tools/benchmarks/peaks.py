"""Pyramid and TriPeaks: their verdicts, their coaches, their levels and their reviews."""

import tracemalloc
from collections import Counter
from itertools import count, islice, pairwise
from statistics import mean

from app.solver import coach, levels, review
from app.solver.pyramid import partners
from tests.servers import Server
from tests.solver.peaks_players import (
    PYRAMID,
    TRIPEAKS,
    careless,
    coached,
    game_of,
    hasty,
    sensible,
    wins,
)
from tools.benchmarks.load import cpu_a_move, percentile
from tools.benchmarks.lucie import share, timed
from tools.benchmarks.report import report

DEALS = range(1, 2001)
DEALS_COACHED = {PYRAMID: range(1, 1001), TRIPEAKS: range(1, 4001)}
DEALS_TIMED = range(1, 41)
DEALS_GRADED = range(1, 1001)
LOSSES = 150  # for each of two players
LEAST_DECIDED = {PYRAMID: 90, TRIPEAKS: 99}
LEAST_WINS = {PYRAMID: 35, TRIPEAKS: 55}


def verdicts(rules):
    solved = {deal: timed(coach.solve_deal, rules, deal) for deal in DEALS}
    found = Counter(solution.verdict for solution, _ in solved.values())
    decided = 100 - 100 * found["unknown"] / len(DEALS)
    print(f"  Winnable: {share(found['winnable'], len(DEALS))}")
    report("Decided", decided, "%", at_least=LEAST_DECIDED[rules])
    report("A verdict", 1000 * mean(cost for _, cost in solved.values()), " ms", at_most=1000)
    slowest = max(DEALS, key=lambda deal: solved[deal][1])
    report(f"The slowest, deal {slowest}", solved[slowest][1], " s")
    tracemalloc.start()
    coach.solve_deal(rules, slowest)
    report("Its memory", tracemalloc.get_traced_memory()[1] / 1e6, " MB", at_most=250)
    tracemalloc.stop()


def hints(rules, move):
    costs = []
    for deal in DEALS_TIMED:
        # Along the coach's own game, and along that of a player who ignores it.
        for player in (coached, careless):
            for table in game_of(rules, player, deal)[0][:-1]:
                partners.of_values.cache_clear()
                costs.append(timed(coach.hint, rules, table)[1])
    slow = percentile(costs, 0.95)
    report(f"A hint, 95th percentile ({1000 * slow:.1f} ms)", slow / move, " moves", at_most=200)
    report(f"The slowest of {len(costs)}", 1000 * max(costs), " ms", at_most=1000)


def coach_wins(rules):
    deals = DEALS_COACHED[rules]
    won = {deal: coach.autoplay(rules, deal).status == "won" for deal in deals}
    name = f"The coach wins {share(sum(won.values()), len(deals))}"
    report(name, 100.0 * mean(won.values()), "%", at_least=LEAST_WINS[rules])
    return won


def grades(rules, coach_won):
    graded = {deal: timed(levels.level_of, rules, deal) for deal in DEALS_GRADED}
    slow = percentile([cost for _, cost in graded.values()], 0.99)
    report("A grade, 99th percentile", 1000 * slow, " ms", at_most=100)
    groups = {name: [d for d in graded if graded[d][0] == name] for name in levels.GRADES[::-1]}
    for name, deals in groups.items():
        report(f"Deals that are {name}", 100 * len(deals) / len(graded), "%", at_least=10)
    results = {it.__name__: {d: wins(rules, it, d) for d in graded} for it in (hasty, sensible)}
    for player, won in (results | {"the coach": coach_won}).items():
        counts = [(sum(won[deal] for deal in deals), len(deals)) for deals in groups.values()]
        gap = 100 * min(a - b for a, b in pairwise(part / whole for part, whole in counts))
        rates = ", ".join(share(*pair) for pair in counts)
        least = None if won is coach_won else 10
        report(f"{player} wins {rates}; smaller gap", gap, " points", at_least=least)


def reviews(rules):
    causes, costs = Counter(), []
    for player in (hasty, careless):
        # New deals can be won, so these are the losses that players ask about.
        fair = (deal for deal in count(1) if levels.level_of(rules, deal))
        for deal in islice((deal for deal in fair if not wins(rules, player, deal)), LOSSES):
            found, cost = timed(review.review, rules, deal, game_of(rules, player, deal)[1])
            causes[found.cause] += 1
            costs.append(cost)
    reached = len(costs) - causes["unknown"]
    print(f"  Reviews that reach a cause: {share(reached, len(costs))}, {dict(causes)}")
    report("A review", 1000 * mean(costs), " ms")
    report("The slowest review", max(costs), " s", at_most=3)


def run(folder):
    with Server(f"sqlite:///{folder}/peaks.db") as server:
        move = cpu_a_move(server)
    for rules in (PYRAMID, TRIPEAKS):
        print(rules.name)
        verdicts(rules)
        hints(rules, move)
        grades(rules, coach_wins(rules))
        reviews(rules)
