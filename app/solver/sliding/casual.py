"""A casual player of Monte Carlo and Thirteens, whose wins say how hard a deal is."""

from collections.abc import Iterator
from random import Random

from app.engine.games.monte_carlo import MonteCarlo
from app.solver.sliding.grid import cells_of, stock_of
from app.solver.sliding.packed import encode, packing
from app.solver.sliding.rounds import greedy_round

# The share of rounds in which it overlooks something. With none, many deals would have a single
# line of play, and one that any slip loses would count as easy.
_OVERLOOKS = 0.25


def casual_games(rules: MonteCarlo, deal: int) -> Iterator[bool]:
    """Whether it wins each of an endless series of games. They are seeded by the deal.

    It takes what is there in a random order, then consolidates.
    """
    draw, removals_in = Random(deal).random, packing(rules).removals
    table = rules.deal(deal)
    start = encode(cells_of(table) + stock_of(table))
    while True:
        ranks = start
        while removals := removals_in(ranks):
            if len(removals) > 1:
                removals.sort()  # so that a grade does not depend on the order they are found in
                removals.sort(key=lambda _: draw())
                if draw() < _OVERLOOKS:
                    del removals[1 + int(draw() * (len(removals) - 1)) :]
            ranks = greedy_round(ranks, removals)
        yield not ranks
