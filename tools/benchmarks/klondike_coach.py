"""How often the Klondike coach wins, what a hint costs, and how far apart the levels are."""

import time
from itertools import pairwise
from statistics import mean

from app.commands.deals import wilson_interval
from app.engine.game import RESIGN
from app.solver import coach, levels
from app.solver.review import positions
from tests.servers import Server
from tests.solver.klondike_players import KLONDIKES, forget, greedy_states, greedy_wins
from tools.benchmarks.load import cpu_a_move, percentile
from tools.benchmarks.report import report

DEALS = range(1, 2001)
DEALS_COACHED = range(1, 501)
DEALS_TIMED = range(1, 11)
LEAST_WINS = {"klondike": 68, "klondike-3": 48}


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def hint_costs(rules):
    """Along the coach's own games, and along those of a player who ignores it."""
    for deal in DEALS_TIMED:
        own = positions(rules, deal, coach.autoplay(rules, deal).moves)
        for state in (*own, *greedy_states(rules, deal)):
            if rules.legal_moves(state):
                forget()
                yield timed(coach.hint, rules, state)[1]


def report_hints(rules, move):
    costs = list(hint_costs(rules))
    usual = percentile(costs, 0.95)
    report(f"{rules.name}, a hint at the 95th percentile", usual / move, " moves", at_most=200)
    report(f"{rules.name}, the same", 1000 * usual, " ms")
    report(f"{rules.name}, the slowest of {len(costs)}", 1000 * max(costs), " ms", at_most=1000)


def report_rate(name, results, least=None):
    low, high = wilson_interval(sum(results.values()), len(results))
    rate = 100 * mean(results.values())
    report(f"{name} ({low:.1%} to {high:.1%})", float(rate), "%", at_least=least)


def coach_results(rules):
    games, cost = timed(dict, ((deal, coach.autoplay(rules, deal)) for deal in DEALS_COACHED))
    report(f"{rules.name}, a whole game", cost / len(games), " s")
    report(f"{rules.name}, games given up", sum(it.log[-1] == RESIGN for it in games.values()))
    return {deal: game.status == "won" for deal, game in games.items()}


def report_players(rules, coached):
    grades = {deal: timed(levels.level_of, rules, deal) for deal in DEALS}
    usual = percentile([cost for _, cost in grades.values()], 0.99)
    report(f"{rules.name}, a grade at the 99th percentile", 1000 * usual, " ms", at_most=100)
    promised, cost = timed(sum, (coach.adviser(rules).promises(deal) for deal in DEALS))
    report(f"{rules.name}, promised", 100 * promised / len(DEALS), "%", at_least=15)
    report(f"{rules.name}, a promise", 1000 * cost / len(DEALS), " ms")
    graded = {name: [d for d in DEALS if grades[d][0] == name] for name in levels.GRADES[::-1]}
    for name, deals in graded.items():
        report(f"{rules.name}, {name} deals", 100 * len(deals) / len(DEALS), "%", at_least=10)
    greedy = {deal: greedy_wins(rules, deal) for deal in DEALS}
    for player, won in (("the coach", coached), ("a greedy player", greedy)):
        name = f"{rules.name}, {player} wins"
        report_rate(name, won, LEAST_WINS[rules.slug] if won is coached else None)
        rates = [100.0 * mean(won[d] for d in deals if d in won) for deals in graded.values()]
        wins = ", ".join(f"{rate:.0f}% of {x}" for rate, x in zip(rates, graded, strict=True))
        gap = min(easier - harder for easier, harder in pairwise(rates))
        report(f"{name} {wins}; smaller gap", gap, " points", at_least=5)


def run(folder):
    with Server(f"sqlite:///{folder}/klondike_coach.db") as server:
        move = cpu_a_move(server)
    for rules in KLONDIKES:
        report_hints(rules, move)
        report_players(rules, coach_results(rules))
