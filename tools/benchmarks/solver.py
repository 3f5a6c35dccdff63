"""The exact solver: its speed against plain depth-first search, and its costs at worst."""

import json
import os
import resource
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

from app.engine.catalogue import GAMES
from app.solver.coach import solve_deal
from tests.solver.plain import is_winnable
from tools.benchmarks.report import report

DEALS = range(1, 2001)
BATCH = 100

SLUGS = ("monte-carlo", "thirteens")  # the games that the plain search knows
# Of Thirteens' first 200,000 deals, the lost ones with the most positions.
LARGE_LOSSES = (137921, 109361, 131670, 21719)


def run(folder):
    times = race([GAMES[slug] for slug in SLUGS])
    for rules, (ours, plain) in times.items():
        report(f"{rules.name}, {len(DEALS):,} deals, solver", ours, " s")
        report(f"{rules.name}, {len(DEALS):,} deals, plain search", plain, " s")
        report(f"{rules.name}, speed-up", plain / ours, "×")
    ours, plain = map(sum, zip(*times.values(), strict=True))
    report("both games, speed-up", plain / ours, "×", at_least=15)

    move = stored_move(folder)
    for deal in LARGE_LOSSES:
        start = time.process_time()
        assert solve_deal(GAMES["thirteens"], deal).verdict == "unwinnable"
        cost = (time.process_time() - start) / move
        report(f"Thirteens {deal}, proved lost", cost, " moves", at_most=1200)

    cases = os.environ.get("MONTE_TEST_CASES")
    if not cases:
        print("  memory on the hardest deals: left out, as MONTE_TEST_CASES is not set")
        return
    verdicts = json.loads(Path(cases, "verdicts.json").read_text())
    for slug in SLUGS:
        rules = GAMES[slug]
        for case in verdicts[slug]["hardest"]:
            verdict, seconds, megabytes = solve_in_child(slug, case["deal"])
            assert verdict == ("winnable" if case["winnable"] else "unwinnable"), case
            name = f"{rules.name} {case['deal']}, solved in {seconds:.2f} s, peak memory"
            report(name, megabytes, " MB", at_most=250)


def stored_move(folder):
    # Imported here, so that the web stack is no part of the memory that a child reports.
    from tests.servers import Server
    from tools.benchmarks.load import cpu_a_move

    with Server(f"sqlite:///{folder}/solver.db") as server:
        return cpu_a_move(server)


def race(games):
    """CPU seconds for each search in each game. All take turns, so a busy spell slows all alike."""
    times = {rules: [0, 0] for rules in games}
    for first, rules in product(range(0, len(DEALS), BATCH), games):
        deals = DEALS[first : first + BATCH]
        start = time.process_time()
        found = [solve_deal(rules, deal).verdict == "winnable" for deal in deals]
        middle = time.process_time()
        expected = [is_winnable(rules, deal) for deal in deals]
        times[rules][1] += time.process_time() - middle
        times[rules][0] += middle - start
        assert found == expected, f"the searches disagree on {rules.name}, in {deals}"
    return times


def solve_in_child(slug, deal):
    command = [sys.executable, "-m", __name__, slug, str(deal)]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))


def peak_megabytes():
    # On Linux, ru_maxrss starts from the parent's size; VmHWM is this program's own.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # macOS counts bytes


if __name__ == "__main__":
    start = time.process_time()
    solution = solve_deal(GAMES[sys.argv[1]], int(sys.argv[2]))
    print(json.dumps([solution.verdict, time.process_time() - start, peak_megabytes()]))
