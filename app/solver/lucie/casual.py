"""The player whose wins grade a deal. It makes the harmless moves first, then guesses."""

import random
from functools import cache

from app.engine.table import Table
from app.solver.lucie.foresight import Future
from app.solver.lucie.packed import ALL, Cards, Packed, each
from app.solver.lucie.search import choices, play_on

GAMES = 100


def casual_wins(start: Table) -> int:
    """Seeded by the deal, so a grade never changes."""
    draw, future = random.Random(start.deal).random, Future(start)
    redealt = cache(future.redealt)

    def play(fans: Packed) -> Cards:
        position, held = play_on(fans, fans.start, 0), 0
        while cards := list(each(choices(fans, position, held))):
            held |= cards[int(draw() * len(cards))] << 1
            position = play_on(fans, position, held)
        return position.home

    wins = 0
    for _ in range(GAMES):
        home = play(future.fans)
        for redeals in range(start.redeals, 0, -1):
            home = play(redealt(home, redeals))
        wins += home == ALL
    return wins
