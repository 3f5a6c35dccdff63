"""A quick check that the coaches play well and that the levels are far apart.

Wins are too noisy to count in a few seconds, so the parts of Monte Carlo's coach are measured too.
"""

from itertools import count, islice, pairwise
from math import sqrt
from statistics import fmean

from app.solver import coach
from app.solver.sliding.planner import best_plan, chance, is_clearly_better
from tests.lines import MONTE_CARLO, THIRTEENS, eager_line
from tests.solver.careless_games import can_be_won, careless_game, log_loss
from tests.solver.klondike_players import KLONDIKES, greedy_wins
from tests.solver.lucie_players import LUCIE, game_of, highest_first
from tests.solver.players import TAKING_ALL, deals_by_level, win_rate
from tools.benchmarks import calibration
from tools.benchmarks.report import report

FIRST_DEAL = 20_001


def deals(how_many):
    return range(FIRST_DEAL, FIRST_DEAL + how_many)


def outlook():
    """Reports how well the outlook tells won positions from lost ones."""
    for rules, limit in (MONTE_CARLO, 0.42), (THIRTEENS, 0.12):
        report(f"{rules.name}, the outlook's log-loss", log_loss(rules, deals(150)), below=limit)


def wins_where_careless_play_loses():
    lost = (deal for deal in count(FIRST_DEAL) if eager_line(MONTE_CARLO, deal)[1] == "lost")
    winnable = (deal for deal in lost if can_be_won(MONTE_CARLO, MONTE_CARLO.deal(deal)))
    wins = sum(coach.autoplay(MONTE_CARLO, deal).status == "won" for deal in islice(winnable, 16))
    report("Monte Carlo, the coach's wins in 16 deals that careless play loses", wins, at_least=12)


def clear_mistakes():
    """Reports how often a clear mistake shows as a fall in the coach's chance."""
    falls = []
    for deal in deals(12):
        views = map(MONTE_CARLO.view, careless_game(MONTE_CARLO, deal)[:-1])
        for before, after in pairwise(views):
            plans = best_plan(MONTE_CARLO, before), best_plan(MONTE_CARLO, after)
            if before.unseen == after.unseen and is_clearly_better(*plans):
                falls.append(chance(MONTE_CARLO, before) - chance(MONTE_CARLO, after))
    report("Monte Carlo, clear mistakes in 12 careless games", len(falls), at_least=10)
    shown = 100 * fmean(fall > 0.02 for fall in falls)
    report("Monte Carlo, those that lower the chance", shown, "%", above=75)


def chance_against_wins():
    """Reports how far the coach's chance is from how often it goes on to win."""
    outcomes = calibration.in_doubt(MONTE_CARLO, deals(20))
    estimates = [(chance(MONTE_CARLO, MONTE_CARLO.view(state)), won) for state, won in outcomes]
    error = sqrt(sum(estimate * (1 - estimate) for estimate, _ in estimates))
    gap = abs(sum(won - estimate for estimate, won in estimates))
    report("Monte Carlo, the chance against wins", gap / error, " standard errors", below=2)


def pairing_levels(rules):
    graded = deals_by_level(rules, range(1, 201))
    rarest = min(map(len, graded.values()))
    report(f"{rules.name}, deals of the rarest level in 200", rarest, at_least=25)
    for player in TAKING_ALL:
        rates = [win_rate(rules, player, group, 2) for group in graded.values()]
        name = f"{rules.name}, {player.__name__}, smaller gap between levels"
        report(name, smaller_gap(rates), " points", above=15)


def klondike(rules):
    coached = sum(coach.autoplay(rules, deal).status == "won" for deal in range(1, 9))
    greedy = sum(greedy_wins(rules, deal) for deal in range(1, 9))
    report(f"{rules.name}, the coach's wins in 8, against a greedy player's", coached, above=greedy)
    # These are too few deals to place medium, which `klondike_coach` does.
    graded = deals_by_level(rules, range(1, 61))
    rates = [fmean(greedy_wins(rules, deal) for deal in graded[it]) for it in ("easy", "hard")]
    name = f"{rules.name}, a greedy player, gap between easy and hard"
    report(name, smaller_gap(rates), " points", above=20)


def lucie_levels():
    graded = deals_by_level(LUCIE, range(1, 601))
    rates = [fmean(game_of(highest_first, deal)[1] for deal in group) for group in graded.values()]
    name = f"{LUCIE.name}, highest_first, smaller gap between levels"
    report(name, smaller_gap(rates), " points", above=0)


def smaller_gap(rates):
    """Returns the least fall, in points, from one win rate to the next."""
    return 100 * min(easier - harder for easier, harder in pairwise(rates))


def run(folder):
    outlook()
    wins_where_careless_play_loses()
    clear_mistakes()
    chance_against_wins()
    for rules in (MONTE_CARLO, THIRTEENS):
        pairing_levels(rules)
    for rules in KLONDIKES:
        klondike(rules)
    lucie_levels()
