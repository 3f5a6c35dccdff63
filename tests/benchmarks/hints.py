"""The CPU of a hint at the 95th percentile, in stored moves."""

import time

from app.solver import coach
from tests.benchmarks.load import cpu_a_move, percentile
from tests.benchmarks.report import report
from tests.lines import MONTE_CARLO, THIRTEENS, eager_line
from tests.servers import Server


def run(folder):
    with Server(f"sqlite:///{folder}/hints.db") as server:
        move = cpu_a_move(server)
    for rules in (MONTE_CARLO, THIRTEENS):
        costs = []
        for deal in range(1, 41):
            # Along the coach's own game, and along that of a player who ignores it.
            for moves in (coach.autoplay(rules, deal).moves, eager_line(rules, deal)[0]):
                state = rules.deal(deal)
                for played in moves:
                    start = time.process_time()
                    coach.hint(rules, state)
                    costs.append(time.process_time() - start)
                    state = rules.apply(state, played)
        report(rules.name, percentile(costs, 0.95) / move, " moves", at_most=200)
