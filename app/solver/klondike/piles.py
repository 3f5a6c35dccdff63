"""The piles of a Klondike table, by name."""

from collections.abc import Callable
from functools import cache

from app.engine.cards import PACK
from app.engine.games.klondike import Klondike
from app.engine.piles import DOWN_IN_ALTERNATE_COLOURS
from app.engine.table import Cards, Table

_RULES = Klondike()  # draw three has the same piles
COLUMNS, WASTE, STOCK_PILE = _RULES.tableau, _RULES.waste_pile, _RULES.stock_pile
# For each card, the two that it may be put on.
GOES_ON = {
    card: [under for under in PACK if card in DOWN_IN_ALTERNATE_COLOURS.takes[under]]
    for card in PACK
}


def face_up(table: Table) -> list[Cards]:
    return [table.piles[column][table.unseen[column] :] for column in COLUMNS]


def face_down(table: Table) -> list[Cards]:
    return [table.piles[column][: table.unseen[column]] for column in COLUMNS]


def column_ends(table: Table) -> Cards:
    """The last card of each column; for an empty column, an empty string."""
    return tuple([cards[-1] if cards else "" for cards in table.piles[: len(COLUMNS)]])


def cards_home(table: Table) -> Cards:
    return tuple([card for pile in _RULES.foundations for card in table.piles[pile]])


def talon_of(table: Table) -> Cards:
    """The waste and the stock together, in the order that a whole pass turns them."""
    return table.piles[WASTE] + table.piles[STOCK_PILE][::-1]


def safe_cards(order: Cards) -> Callable[[int], int]:
    """The game's rule for safe cards, as a function of sets that have a bit for each of `order`.

    Given the cards that are home, it returns those that no column can need again.
    """
    needs = [sum(1 << order.index(it) for it in _RULES.safe_after[card]) for card in order]
    return cache(lambda home: sum(1 << at for at, need in enumerate(needs) if not need & ~home))
