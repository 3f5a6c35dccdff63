"""A casual player of Monte Carlo and Thirteens, whose wins say how hard a deal is."""

from random import Random

from app.engine.games.monte_carlo import MonteCarlo
from app.solver.sliding.grid import cells_of, stock_of
from app.solver.sliding.packed import encode, packing
from app.solver.sliding.rounds import greedy_round

# The share of rounds in which it overlooks something. With none, many deals would have a single
# line of play, and one that any slip loses would count as easy.
_OVERLOOKS = 0.25


def casual_wins(rules: MonteCarlo, deal: int, games: int) -> int:
    """Games won by taking what is there in a random order, then consolidating.

    Seeded by the deal, so a grade never changes.
    """
    draw, removals_in = Random(deal).random, packing(rules).removals
    table = rules.deal(deal)
    start = encode(cells_of(table) + stock_of(table))
    wins = 0
    for _ in range(games):
        ranks = start
        while removals := removals_in(ranks):
            if len(removals) > 1:
                removals.sort()  # so that a grade does not depend on the order they are found in
                removals.sort(key=lambda _: draw())
                if draw() < _OVERLOOKS:
                    del removals[1 + int(draw() * (len(removals) - 1)) :]
            ranks = greedy_round(ranks, removals)
        wins += not ranks
    return wins
