"""Server CPU for a stored move in the games that build, against one in Monte Carlo."""

from statistics import median

from tests.lines import BUILDING_GAMES
from tests.servers import Server
from tools.benchmarks.load import cpu_a_move
from tools.benchmarks.report import report


def run(folder):
    with Server(f"sqlite:///{folder}/building.db") as server:
        for slug in BUILDING_GAMES:
            games = 2 if slug.startswith("klondike") else 6
            ratios = [
                cpu_a_move(server, 8, games, first, slug) / cpu_a_move(server, 8, 8, first)
                for first in (100_000, 102_000, 104_000)
            ]
            report(slug, median(ratios), "×", at_most=1.5)
