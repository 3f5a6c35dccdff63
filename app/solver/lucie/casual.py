"""The player whose wins grade a deal. It makes the harmless moves first, then guesses."""

import random
from collections.abc import Iterator
from functools import cache

from app.engine.games.la_belle_lucie import LaBelleLucie
from app.solver.lucie.foresight import Future
from app.solver.lucie.packed import ALL, Cards, Packed, each
from app.solver.lucie.search import choices, play_on


def casual_games(rules: LaBelleLucie, deal: int) -> Iterator[bool]:
    """Whether it wins each of an endless series of games. They are seeded by the deal."""
    start = rules.deal(deal)
    draw, future = random.Random(deal).random, Future(start)
    redealt = cache(future.redealt)

    def play(fans: Packed) -> Cards:
        position, held = play_on(fans, fans.start, 0), 0
        while cards := list(each(choices(fans, position, held))):
            held |= cards[int(draw() * len(cards))] << 1
            position = play_on(fans, position, held)
        return position.home

    while True:
        home = play(future.fans)
        for redeals in range(start.redeals, 0, -1):
            home = play(redealt(home, redeals))
        yield home == ALL
