"""The CPU of a hint at the 95th percentile, against the server's CPU for one move."""

import time

from app.solver import coach
from app.solver.review import positions
from app.solver.sliding import planner, trials
from tests.lines import MONTE_CARLO, THIRTEENS, eager_line
from tests.servers import Server
from tools.benchmarks.load import cpu_a_move, percentile
from tools.benchmarks.report import report


def forget():
    """A player's hint may go to a process that has not seen the rest of the round."""
    planner._outlook.cache_clear()
    planner._plan.cache_clear()
    trials._shuffles.cache_clear()
    trials._wins.cache_clear()


def run(folder):
    with Server(f"sqlite:///{folder}/hints.db") as server:
        move = cpu_a_move(server)
    for rules in (MONTE_CARLO, THIRTEENS):
        lines, start = [], time.process_time()
        for deal in range(1, 41):
            # Along the coach's own game, and along that of a player who ignores it.
            lines += [(deal, coach.autoplay(rules, deal).moves), (deal, eager_line(rules, deal)[0])]
        report(f"{rules.name}, a whole game", (time.process_time() - start) / 40, " s", at_most=0.4)
        costs = []
        for deal, moves in lines:
            for state in positions(rules, deal, moves)[:-1]:
                forget()
                start = time.process_time()
                coach.hint(rules, state)
                costs.append(time.process_time() - start)
        slow = percentile(costs, 0.95)
        name = f"{rules.name}, a hint at the 95th percentile ({1000 * slow:.1f} ms)"
        report(name, slow / move, " moves", at_most=200)
