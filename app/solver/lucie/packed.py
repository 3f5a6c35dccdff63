"""A round's fans, with each set of cards as the bits of one integer.

Each suit has 16 bits, Ace lowest. So `cards << 1` is the next card up from each of `cards`, and
`free & free >> 1` is the free cards whose next card up is free too:

                 K Q J T 9 8 7 6 5 4 3 2 A
    free         0 0 0 0 0 1 1 0 0 1 0 0 0     the 8, the 7 and the 4
    free >> 1    0 0 0 0 0 0 1 1 0 0 1 0 0
    both         0 0 0 0 0 0 1 0 0 0 0 0 0     the 7 can go on the 8
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from app.engine.cards import PACK, SUITS, Card, value_of
from app.engine.games.la_belle_lucie import LaBelleLucie
from app.engine.table import Table

Cards = int

RULES = LaBelleLucie()
BIT: Mapping[Card, Cards] = {
    card: 1 << 16 * SUITS.index(card[1]) + value_of(card) - 1 for card in PACK
}
CARD: Mapping[Cards, Card] = {bit: card for card, bit in BIT.items()}
ALL = sum(CARD)
ACES = sum(BIT[card] for card in PACK if card[0] == "A")
_KINGS = sum(BIT[card] for card in PACK if card[0] == "K")


class Position(NamedTuple):
    """A card changes fans once a round at most, and only one card can take it. So this is all."""

    free: Cards  # no longer under any card that lay on them at the start
    left: Cards  # gone from where they lay at the start: home, or to the next card up
    home: Cards


class Packed(NamedTuple):
    start: Position
    under: Mapping[Cards, Cards]  # the card that each lay on at the start, or 0
    movers: Cards  # those that might change fans, and uncover a card by it


def pack(table: Table) -> Packed:
    home = [len(table.piles[pile]) for pile in RULES.foundations]
    gone = sum((1 << count) - 1 << 16 * suit for suit, count in enumerate(home))
    return pack_fans(table.piles[: len(RULES.tableau)], gone)


def cards_home(table: Table) -> int:
    return len(PACK) - RULES.cards_left(table)


def pack_fans(piles: Iterable[Iterable[Card]], gone: Cards) -> Packed:
    free, movers, under = gone, 0, {}
    for fan in piles:
        top = below = 0
        for card in fan:
            bit = BIT[card]
            under[bit] = top
            if below and not below & bit << 1:
                movers |= bit
            top, below = bit, below | bit
        free |= top
    return Packed(Position(free, gone, gone), under, movers & ~_KINGS)


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def next_home(home: Cards) -> Cards:
    """The card that each foundation waits for."""
    return (home << 1 | ACES) & ~home & ALL
