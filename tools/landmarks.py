"""Measures what a rating is set against: `make landmarks ARGS="klondike 1000"`.

It prints the game's line for app/solver/rating/landmarks.py, from deals 1 to that number.
"""

import sys
from itertools import islice
from statistics import fmean

from app.engine.catalogue import GAMES
from app.solver import coach, levels
from app.solver.rating.landmarks import Landmarks
from tests.solver.spider_players import plain_game

TYPICAL_DEALS = 20
HASTY_GAMES = 5  # on each deal


def hasty_wins(rules, deal):
    if rules.slug in ("spider-2", "spider-4"):  # whose deals are graded with every card in view
        return plain_game(rules, deal)[1]
    player = coach.adviser(rules).grading.player
    return fmean(map(bool, islice(player(rules, deal), HASTY_GAMES)))


def coach_wins(rules, deal):
    return coach.autoplay(rules, deal).status == "won"


def measure(rules, deals):
    graded = ((deal, *levels.ease_and_level(rules, deal)) for deal in deals)
    eases = {deal: ease for deal, ease, level in graded if level}
    in_order, step = sorted(eases.values()), len(eases) / TYPICAL_DEALS
    return Landmarks(
        hasty=round(100 * fmean(hasty_wins(rules, deal) for deal in eases)),
        coach=round(100 * fmean(coach_wins(rules, deal) for deal in eases)),
        eases=tuple(in_order[int((index + 0.5) * step)] for index in range(TYPICAL_DEALS)),
    )


if __name__ == "__main__":
    slug, last = sys.argv[1:]
    print(f'"{slug}": {measure(GAMES[slug], range(1, int(last) + 1))},')
