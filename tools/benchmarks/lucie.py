"""La Belle Lucie: how often it is won, what the coach costs, and how far apart its levels are."""

import time
from collections import Counter
from itertools import pairwise
from math import sqrt

from app.solver import coach, review
from app.solver.levels import level_of
from tests.servers import Server
from tests.solver.lucie_players import LUCIE, PLAYERS, game_of, hasty, highest_first
from tools.benchmarks.load import cpu_a_move, percentile
from tools.benchmarks.report import report

DEALS = range(1, 20_001)
GRADED = range(500_001, 508_001)
DEALS_A_LEVEL = 400


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def share(wins, games):
    """With its 95% Wilson interval."""
    z = 1.96
    middle, spread = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((middle + side * spread) / (games + z * z) for side in (-1, 1))
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def wins():
    won, cost = timed(sum, map(coach.adviser(LUCIE).promises, DEALS))
    report(f"The coach wins {share(won, len(DEALS))}; a deal", 1000 * cost / len(DEALS), " ms")
    for player in PLAYERS:
        won = sum(game_of(player, deal)[1] for deal in DEALS[:4000])
        print(f"  Of all deals, {player.__name__} wins {share(won, 4000)}")
    solved = [timed(coach.solve_deal, LUCIE, deal) for deal in DEALS[:500]]
    verdicts = Counter(solution.verdict for solution, _ in solved)
    print(f"  Winnable with the redeals known: {share(verdicts['winnable'], len(solved))}")
    report("Verdicts of unknown", verdicts["unknown"], at_most=0)
    report("The slowest verdict", max(cost for _, cost in solved), " s", at_most=20)


def hints(move):
    costs = []
    for deal in DEALS[:100]:
        # Along the coach's own game, and along that of a player who ignores it.
        for moves in (coach.autoplay(LUCIE, deal).moves, game_of(hasty, deal)[0]):
            states = review.positions(LUCIE, deal, moves)[:-1]
            costs += [timed(coach.hint, LUCIE, state)[1] for state in states]
    slow = percentile(costs, 0.95)
    report(f"A hint, 95th percentile ({1000 * slow:.1f} ms)", slow / move, " moves", at_most=200)


def reviews():
    games = ((deal, *game_of(highest_first, deal)) for deal in DEALS[:200])
    costs = [timed(review.review, LUCIE, deal, moves)[1] for deal, moves, won in games if not won]
    report("A lost game's review, 95th percentile", percentile(costs, 0.95), " s", at_most=2)


def levels():
    graded = {deal: timed(level_of, LUCIE, deal) for deal in GRADED}
    costs = [cost for level, cost in graded.values() if level]
    report("A grade, 95th percentile", 1000 * percentile(costs, 0.95), " ms", at_most=100)
    names = ("easy", "medium", "hard")
    groups = [[deal for deal in GRADED if graded[deal][0] == level] for level in names]
    for level, deals in zip(names, groups, strict=True):
        report(f"Of the coach's wins, {level}", 100 * len(deals) / len(costs), "%", at_least=20)
    groups = [deals[:DEALS_A_LEVEL] for deals in groups]
    for player in PLAYERS:
        counts = [(sum(game_of(player, deal)[1] for deal in deals), len(deals)) for deals in groups]
        gap = 100 * min(a - b for a, b in pairwise(won / games for won, games in counts))
        rates = ", ".join(share(*count) for count in counts)
        least = 15 if player is highest_first else 0  # the others win too little for that
        report(f"{player.__name__} wins {rates}; smaller gap", gap, " points", at_least=least)


def run(folder):
    with Server(f"sqlite:///{folder}/lucie.db") as server:
        move = cpu_a_move(server)
    hints(move)
    wins()
    reviews()
    levels()
