"""FreeCell: its solver beside Freecell Solver, its hints, its reviews and its levels."""

import resource
import shutil
import subprocess
import tracemalloc
from collections import Counter
from itertools import pairwise
from statistics import mean

from app.solver import coach, levels, review
from app.solver.freecell.coach import searched
from tests.servers import Server
from tests.solver.freecell_players import (
    FREECELL,
    PLAYERS,
    hints_from,
    needless_moves,
    played,
    thoughtful,
    wins,
)
from tools.benchmarks.load import cpu_a_move, percentile
from tools.benchmarks.lucie import share, timed
from tools.benchmarks.report import report

DEALS = range(1, 2001)
LOST_DEAL = 11_982
RIVAL = "freecell-solver-range-parallel-solve"  # it solves a range of deals in one process


def rival_cost():
    """Freecell Solver's CPU for a deal, with its fast preset `looking-glass`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [RIVAL, str(DEALS[0]), str(DEALS[-1]), str(len(DEALS)), "-l", "looking-glass"]
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / len(DEALS)


def solver():
    solved = {deal: timed(coach.solve_deal, FREECELL, deal) for deal in DEALS}
    lines = {deal: solution.moves for deal, (solution, _) in solved.items() if solution.moves}
    won = sum(not FREECELL.cards_left(played(FREECELL.deal(d), lines[d])) for d in lines)
    costs = [cost for _, cost in solved.values()]
    report(f"Deals won, {share(won, len(DEALS))}", 100 * won / len(DEALS), "%", at_least=99.9)
    report("Moves in a win, of which 52 go home", mean(map(len, lines.values())))
    report("A deal, mean", 1000 * mean(costs), " ms", at_most=300)
    report("The slowest deal", 1000 * max(costs), " ms")
    if shutil.which(RIVAL):
        rival = rival_cost()
        name = f"CPU beside Freecell Solver's {1000 * rival:.2f} ms"
        report(name, mean(costs) / rival, " times", at_most=100)
    else:
        print("  NOT COMPARED with Freecell Solver: install Debian's freecell-solver-bin.")


def lost_deal():
    solution, cost = timed(coach.solve_deal, FREECELL, LOST_DEAL)
    report(f"Deal {LOST_DEAL:,} is {solution.verdict}, in", cost, " s")
    tracemalloc.start()
    coach.solve_deal(FREECELL, LOST_DEAL)
    report("Its memory", tracemalloc.get_traced_memory()[1] / 1e6, " MB", at_most=250)
    tracemalloc.stop()


def moves_by_hints(table):
    return [hint.move for _, hint in hints_from(table)]


def following_hints():
    games = {deal: moves_by_hints(FREECELL.deal(deal)) for deal in DEALS[:300]}
    won = sum(not FREECELL.cards_left(played(FREECELL.deal(d), games[d])) for d in games)
    report(f"Hints win {share(won, len(games))}; losses", len(games) - won, at_most=0)
    report("Moves in a game of hints", mean(map(len, games.values())))
    needless = sum(len(needless_moves(deal, moves)) for deal, moves in games.items())
    report("Cards moved and put back for nothing", needless, at_most=0)

    games = (review.positions(FREECELL, d, it(d)) for d in DEALS[:100] for it in PLAYERS)
    tables = [game[min(20, len(game) - 2)] for game in games]
    tables = [it for it in tables if coach.adviser(FREECELL).solve(it).moves]
    won = sum(not FREECELL.cards_left(played(it, moves_by_hints(it))) for it in tables)
    name = f"Taking over {len(tables)} winnable games, hints win {share(won, len(tables))}; losses"
    report(name, len(tables) - won, at_most=0)


def hints(move):
    costs = []
    for deal in DEALS[:40]:
        # Along the coach's own game, and along those of players who ignore it.
        for moves in (moves_by_hints(FREECELL.deal(deal)), *(player(deal) for player in PLAYERS)):
            for table in review.positions(FREECELL, deal, moves)[:-1:2]:
                searched.cache_clear()
                costs.append(timed(coach.hint, FREECELL, table)[1])
    slow = percentile(costs, 0.95)
    report(f"A hint, 95th percentile ({1000 * slow:.1f} ms)", slow / move, " moves", at_most=200)
    report(f"The slowest of {len(costs):,} hints", 1000 * max(costs), " ms", at_most=1000)


def reviews():
    games = [(deal, it(deal)) for deal in DEALS[:250] for it in PLAYERS if not wins(it, deal)]
    found = [timed(review.review, FREECELL, deal, moves) for deal, moves in games]
    causes, costs = Counter(it.cause for it, _ in found), [cost for _, cost in found]
    told = len(found) - causes["unknown"]
    print(f"  Reviews of {len(found)} losses: {dict(causes)}")
    report(f"With a cause, {share(told, len(found))}", 100 * told / len(found), "%", at_least=95)
    report("A review, median", percentile(costs, 0.5), " s")
    report("A review, 95th percentile", percentile(costs, 0.95), " s", at_most=2)
    report("The slowest review", max(costs), " s")


def graded_deals():
    graded = {deal: timed(levels.level_of, FREECELL, deal) for deal in DEALS[:600]}
    slow = percentile([cost for _, cost in graded.values()], 0.99)
    report("A grade, 99th percentile", 1000 * slow, " ms", at_most=100)
    groups = {name: [d for d in graded if graded[d][0] == name] for name in levels.GRADES[::-1]}
    for name, deals in groups.items():
        report(f"Deals that are {name}", 100 * len(deals) / len(graded), "%", at_least=20)
    for player in PLAYERS:
        counts = [(sum(wins(player, d) for d in deals), len(deals)) for deals in groups.values()]
        gap = 100 * min(a - b for a, b in pairwise(won / games for won, games in counts))
        rates = ", ".join(share(*count) for count in counts)
        least = 15 if player is thoughtful else 0  # the other wins too little for that
        report(f"{player.__name__} wins {rates}; smaller gap", gap, " points", at_least=least)


def run(folder):
    with Server(f"sqlite:///{folder}/freecell.db") as server:
        move = cpu_a_move(server)
    solver()
    lost_deal()
    hints(move)
    following_hints()
    reviews()
    graded_deals()
