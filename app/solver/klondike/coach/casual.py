"""A quick player who takes what is there, with a little chance in its choices.

Daily deals are chosen by this player, so nothing about its play may ever change. That is why it
shares no code with the coach or the solver. It remembers the stock, and sees no face-down card.
"""

import random
from collections.abc import Callable, Iterator

from app.engine.cards import PACK, SUITS, Card, value_of
from app.engine.games.klondike import Klondike
from app.engine.moves import HOME, Move
from app.solver.klondike.piles import (
    face_down,
    face_up,
    talon_of,
)

VALUE = {card: value_of(card) for card in PACK}
FOUNDATION = {card: SUITS.index(card[1]) for card in PACK}
_HOME, _STOCK = -1, -2  # in place of a column's number

# A column takes one kind of card: a value and a colour. An empty one takes either King.
_KIND = {card: 13 * 2 if card[0] == "K" else VALUE[card] * 2 + (card[1] in "DH") for card in PACK}
_TAKES = {card: (VALUE[card] - 1) * 2 + (card[1] not in "DH") for card in PACK}
_KING = _KIND["KS"]

Choice = tuple[int, Card, int, int]  # how keen the player is, the card, from where, and to where


class _Player:
    def __init__(self, rules: Klondike, deal: int) -> None:
        self.draw, self.start = rules.stock.cards, rules.deal(deal)

    def play(self, chance: Callable[[], float]) -> list[Move] | None:
        self.down = [list(cards) for cards in face_down(self.start)]
        self.up = [list(cards) for cards in face_up(self.start)]
        self.home = [0, 0, 0, 0]
        self.stock, self.turned = list(talon_of(self.start)), 0  # the waste is the stock's start
        moves = []
        while choices := list(self._choices()):
            keenest = max(choices)[0]
            choices = [choice for choice in choices if choice[0] == keenest]
            moves.append(self._move(*choices[int(chance() * len(choices))][1:]))
        return moves if sum(self.home) == len(PACK) else None

    def _choices(self) -> Iterator[Choice]:
        home, stock, low = self.home, self.stock, min(self.home) + 2
        room = {_TAKES[cards[-1]] if cards else _KING: at for at, cards in enumerate(self.up)}
        waiting = {_KIND[cards[0]] for at, cards in enumerate(self.up) if self.down[at]}
        for at, cards in enumerate(self.up):
            if not cards:
                continue
            first, last, hides = cards[0], cards[-1], bool(self.down[at])
            if VALUE[last] == home[FOUNDATION[last]] + 1:
                yield 4 if VALUE[last] <= low else 2 if first == last else 1, last, at, _HOME
            if _KIND[first] in room and (hides or first[0] != "K"):
                yield 3 if hides else 1, first, at, room[_KIND[first]]
        coming = stock[self.turned - 1 :: self.draw] if self.turned else []
        for card in dict.fromkeys(coming + stock[-1:] + stock[self.draw - 1 :: self.draw]):
            if VALUE[card] == home[FOUNDATION[card]] + 1:
                yield 2 if VALUE[card] <= low else 1, card, _STOCK, _HOME
            if _KIND[card] in room:
                yield 2 if _TAKES[card] in waiting else 1, card, _STOCK, room[_KIND[card]]

    def _move(self, card: Card, source: int, target: int) -> Move:
        run = [card]
        if source == _STOCK:
            self.turned = self.stock.index(card)
            del self.stock[self.turned]
        else:
            column = self.up[source]
            run = column[column.index(card) :]
            del column[-len(run) :]
            if not column and self.down[source]:
                column.append(self.down[source].pop())
        if target == _HOME:
            self.home[FOUNDATION[card]] += 1
            return f"{card}>{HOME}"
        place = self.up[target][-1] if self.up[target] else target
        self.up[target] += run
        return f"{card}>{place}"


def casual_games(rules: Klondike, deal: int) -> Iterator[list[Move] | None]:
    """For each of an endless series of games, the moves that won it but for `stock`; or None."""
    player, chance = _Player(rules, deal), random.Random(deal).random
    while True:
        yield player.play(chance)
