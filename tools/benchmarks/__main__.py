"""`make bench` runs every benchmark; `make bench ARGS="weight"` runs those named."""

import importlib
import sys
import tempfile

from tools.benchmarks.report import missed

BENCHMARKS = [
    "weight",
    "visits",
    "presses",
    "strength",
    "solver",
    "levels",
    "hints",
    "calibration",
    "klondike_solver",
    "klondike_coach",
    "lucie",
    "freecell",
    "spider",
    "peaks",
    "any_game",
    "review_truth",
    "rating",
    "moves",
    "instructions",
    "building_moves",
    "crowd",
    "reviews",
    "school",
    "burst",
    "watchers",
    "long_record",
    "huge_record",
    "big_database",
    "rivals",
    "race",
    "tables",
    "memory",
]

if __name__ == "__main__":
    names = sys.argv[1:] or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark called {unknown.pop()}. There are: {', '.join(BENCHMARKS)}.")
    for name in names:
        benchmark = importlib.import_module(f"tools.benchmarks.{name}")
        print(f"{name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            benchmark.run(folder)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
