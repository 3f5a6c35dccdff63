"""Klondike without its reversible detail: which twin a card lies on, and turning the stock.

A card is *fixed* while it lies face down, or face up on a face-down card or the bare table; *built*
on another card, or as a King at the foot of a column; in the *talon* (stock and waste); or home.

Two cards of one rank and colour are *twins*. Which of them a card lies on makes no difference: if
either is uncovered, one move uncovers the other, and if neither is, both block the same moves. So a
move is legal just when no rank and colour is left with more cards on it than it has cards.
"""

from itertools import pairwise
from typing import Any

from app.engine.games.klondike import Klondike
from app.engine.table import Table
from app.solver.klondike.exact.bits import (
    BIT,
    EMPTY,
    FROM,
    INDEX,
    KINGS,
    NEEDS,
    NO_ROOM,
    OFFERS,
    mask,
    next_home,
)
from app.solver.klondike.piles import (
    cards_home,
    face_down,
    face_up,
    talon_of,
)

# A plain tuple, as a search makes a million of them:
#   fresh   the cards that are fixed or in the talon
#   home    the cards that are home
#   room    see `bits`
#   tops    the fixed cards that are face up
#   reach   the cards of the talon that turning the stock brings up
#   card    the card that moved last
#   before  the position that it moved from
Position = tuple[int, int, int, int, int, int, Any]

_MOST_REMEMBERED = 50_000  # answers of `reach_after`, which would outweigh the search itself


class Setup:
    """What stays the same through a search: the order of the fixed cards, and of the talon."""

    def __init__(self, rules: Klondike, table: Table) -> None:
        self.draw, self.columns = rules.stock.cards, len(rules.tableau)
        self.order = [INDEX[card] for card in talon_of(table)]
        self.talon = mask(talon_of(table))
        # The cards that can wait until they are wanted: at draw one, any is within reach.
        self.on_call = self.talon if rules.stock.cards == 1 else 0
        # What a fixed card's going changes in `fresh`, `tops` and `room`; and the cards beneath it.
        self.going: dict[int, tuple[int, int, int, int]] = {}
        self.hiding = 0  # the cards that lie on a face-down one
        self._reaches: dict[int, int] = {}
        fixed, tops, room = 0, 0, NO_ROOM
        for _, down, up in zip(rules.tableau, face_down(table), face_up(table), strict=False):
            room += OFFERS[INDEX[up[-1]]] if up else EMPTY
            self._lay([INDEX[card] for card in down + up[:1]])
            top = mask(up[:1]) if down else mask(up[:1]) & ~KINGS
            fixed, tops = fixed | mask(down) | top, tops | top
        home = mask(cards_home(table))
        reach = mask(rules.stock.within_reach(rules, table))
        self.start: Position = (fixed | self.talon, home, room, tops, reach, -1, None)

    def _lay(self, column: list[int]) -> None:
        for card in column[:1]:
            self.going[card] = BIT[card], BIT[card], EMPTY, 0
        for depth, (under, card) in enumerate(pairwise(column), 1):
            self.hiding |= BIT[card]
            # A King that turns up at the foot of a column is as good as built there.
            king = BIT[under] & KINGS if depth == 1 else 0
            self.going[card] = (
                BIT[card] | king,
                BIT[card] | BIT[under] ^ king,
                OFFERS[under],
                depth,
            )

    def reach_after(self, fresh: int, card: int) -> int:
        """Once that card has been played from the waste."""
        talon = fresh & self.talon
        if self.draw == 1:
            return talon ^ BIT[card]
        if (reach := self._reaches.get(key := talon << 6 | card)) is None:
            if len(self._reaches) > _MOST_REMEMBERED:
                self._reaches.clear()
            cards = [BIT[it] for it in self.order if talon & BIT[it]]
            waste, draw = cards.index(BIT[card]), self.draw
            del cards[waste]
            now = cards[waste - 1 :: draw] if waste else ()
            reach = self._reaches[key] = sum({*now, *cards[-1:], *cards[draw - 1 :: draw]})
        return reach

    def moved(self, position: Position, card: int, goes_home: bool) -> Position | None:
        """After one card's move, if that is legal."""
        fresh, home, room, tops, reach, _, _ = position
        bit = BIT[card]
        if goes_home and not bit & next_home(home):
            return None
        if bit & reach:
            reach, fresh = self.reach_after(fresh, card), fresh ^ bit
            cost, gain = (0, 0) if goes_home else (NEEDS[card], OFFERS[card])
        elif bit & tops:
            gone, turned, gain, _ = self.going[card]
            fresh, tops = fresh ^ gone, tops ^ turned
            cost = OFFERS[card] if goes_home else NEEDS[card]
        elif goes_home and not bit & fresh:
            cost, gain = OFFERS[card], NEEDS[card]
        elif not goes_home and home & FROM[card] == bit:
            cost, gain, home = NEEDS[card], OFFERS[card], home ^ bit
        else:
            return None
        if ~(room - cost) & NO_ROOM:
            return None
        home |= bit if goes_home else 0
        return fresh, home, room - cost + gain, tops, reach, card, position
