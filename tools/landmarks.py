"""Measures what a rating is set against: `make landmarks ARGS="klondike 1000"`.

It prints the game's line for app/solver/rating/landmarks.py, from deals 1 to that number.
"""

import sys
from itertools import islice
from statistics import fmean

from app.engine.catalogue import GAMES
from app.solver import coach, levels
from app.solver.rating.landmarks import Landmarks

TYPICAL_DEALS = 20
HASTY_GAMES = 5  # on each deal
# With more suits, the player that grades the deals sees every card, and is far from hasty.
HASTY_AS_IN = {"spider-2": "spider", "spider-4": "spider"}


def hasty_wins(rules, deal):
    player = coach.adviser(GAMES[HASTY_AS_IN.get(rules.slug, rules.slug)]).grading.player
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
