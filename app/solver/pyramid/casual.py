"""A casual player of Pyramid, whose wins grade the deals and choose the dailies.

Its games must never change, so it shares no judgement with the solver or the coach.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random

from app.engine.cards import Card, value_of
from app.engine.games.pyramid import PLACES, Pyramid
from app.engine.moves import STOCK, Move, removal
from app.engine.table import Table
from app.solver.pyramid.partners import KING, free_places

_OVERLOOKS = 0.1  # how often it turns the stock although a pair shows


def casual_games(rules: Pyramid, deal: int) -> Iterator[list[Move]]:
    """Game after game of one deal: the moves of each win, and no moves for each loss."""
    table, chance = rules.deal(deal), Random(deal).random
    values = {card: value_of(card) for card in rules.pack}
    while True:
        yield _game(rules, table, values, chance)


def _game(
    rules: Pyramid, table: Table, values: dict[Card, int], chance: Callable[[], float]
) -> list[Move]:
    """It takes each King, and pairs at random. It sees half of those outside the pyramid."""
    stock, waste = list(table.piles[rules.stock_pile]), list(table.piles[rules.waste_pile])
    place_of = {table.piles[place][0]: place for place in range(PLACES)}
    cards, shape, redeals, moves = list(place_of), (1 << PLACES) - 1, table.redeals, []
    while shape:
        free = [cards[place] for place in free_places(shape)] + waste[-1:] + stock[-1:]
        kings = [(card,) for card in free if values[card] == KING]
        pairs = [
            (one, other)
            for one, other in combinations(free, 2)
            if values[one] + values[other] == KING and (one in place_of or chance() < 0.5)
        ]
        if kings or (pairs and chance() >= _OVERLOOKS):
            taken = kings[0] if kings else pairs[int(chance() * len(pairs))]
            moves.append(removal(*taken))
            for card in taken:
                if card in place_of:
                    shape ^= 1 << place_of[card]
                else:
                    (waste if card in waste else stock).pop()
            continue
        if stock:
            waste.append(stock.pop())
        elif waste and redeals:
            stock, waste, redeals = waste[::-1], [], redeals - 1
        else:
            return []
        moves.append(STOCK)
    return moves
