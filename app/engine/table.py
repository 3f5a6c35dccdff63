"""A position in any solitaire: piles of cards, some of which the player has not seen."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.engine.cards import Card

DOWN = "??"  # stands for an unseen card in what the player is shown

Cards = tuple[Card, ...]  # a pile's contents, bottom card first


class Put(NamedTuple):
    """Moving a card, with any cards on it, to another pile.

    With two packs a face can occur twice, so a card is known by its pile and its depth there.
    """

    source: int
    depth: int  # the cards beneath it
    target: int


class Table(NamedTuple):
    piles: tuple[Cards, ...]  # numbered as in the game's file
    unseen: tuple[int, ...]  # how many cards at the bottom of each pile the player has not seen
    gone: Cards = ()  # the cards that have left the table, sorted
    redeals: int = 0  # how many are left, in a game that limits them
    deal: int = 0  # the deal's number, in a game whose redeals are shuffled by it

    def with_piles(self, changed: Mapping[int, Cards]) -> "Table":
        piles = list(self.piles)
        for pile, cards in changed.items():
            piles[pile] = cards
        return Table(tuple(piles), *self[1:])

    def after_put(self, put: Put) -> "Table":
        source, depth, target = put
        cards = self.piles[source]
        return self.with_piles({source: cards[:depth], target: self.piles[target] + cards[depth:]})

    def without_top(self, piles: Iterable[int], count: int = 1) -> "Table":
        """The table once the top `count` cards of each of these piles have left it."""
        changed, gone = list(self.piles), self.gone
        for pile in piles:
            gone += changed[pile][-count:]
            changed[pile] = changed[pile][:-count]
        return Table(tuple(changed), self.unseen, tuple(sorted(gone)), self.redeals, self.deal)

    def dealt_onto(self, piles: Iterable[int], stock: int) -> "Table":
        """The table once each of these piles has had a card from the stock, as far as it lasts."""
        changed, cards = list(self.piles), list(self.piles[stock])
        for pile, card in zip(piles, reversed(self.piles[stock]), strict=False):
            changed[pile] += (card,)
            cards.pop()
        changed[stock] = tuple(cards)
        return Table(tuple(changed), *self[1:])
