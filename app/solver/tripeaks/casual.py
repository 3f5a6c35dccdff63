"""A casual player of TriPeaks, whose wins grade the deals and choose the dailies.

Its games must never change, so it shares no judgement with the solver or the coach.
"""

from collections.abc import Callable, Iterator
from random import Random

from app.engine.games.tripeaks import PLACES, TriPeaks
from app.engine.moves import STOCK, Move
from app.engine.table import Table
from app.solver.tripeaks.position import NEIGHBOURS, free_places, rank_of, ranks_in

_OVERLOOKS = 0.05  # how often it turns the stock although a card could be played


def casual_games(rules: TriPeaks, deal: int) -> Iterator[list[Move]]:
    """Game after game of one deal: the moves of each win, and no moves for each loss."""
    table, chance = rules.deal(deal), Random(deal).random
    while True:
        yield _game(rules, table, chance)


def _game(rules: TriPeaks, table: Table, chance: Callable[[], float]) -> list[Move]:
    """It plays at random, but prefers a card that another face-up card could follow."""
    ranks, stock = ranks_in(table), list(table.piles[rules.stock_pile])
    shape, top, moves = (1 << PLACES) - 1, rank_of(table.piles[rules.waste_pile][-1]), []
    while shape:
        free = free_places(shape)
        playable = [place for place in free if ranks[place] in NEIGHBOURS[top]]
        if playable and not (stock and chance() < _OVERLOOKS):
            leads = [it for it in playable if any(ranks[x] in NEIGHBOURS[ranks[it]] for x in free)]
            choices = leads or playable
            place = choices[int(chance() * len(choices))]
            shape, top = shape ^ 1 << place, ranks[place]
            moves.append(f"{table.piles[place][0]}>waste")
        elif stock:
            top = rank_of(stock.pop())
            moves.append(STOCK)
        else:
            return []
    return moves
