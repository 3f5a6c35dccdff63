"""A far easier game, whose position is only the set of fixed cards. What loses it is lost.

Between moves, a card of the talon may be taken up again; and a card with no fixed one below it in
its suit may be home or built, whichever suits. So it allows every move of the real game.
"""

from app.solver.klondike.exact.bits import (
    ALL,
    BELOW,
    BIT,
    EMPTY,
    NEEDS,
    NO_ROOM,
    OFFERS,
    SUITS,
    each,
    lowest,
    wanted,
)
from app.solver.klondike.exact.setup import Setup


class Outline:
    def __init__(self, setup: Setup, budget: float) -> None:
        self._setup, self._budget = setup, budget
        self._known = {0: True}
        self.spent = 0

    def may_clear(self, fixed: int, tops: int) -> bool:
        """False is a proof. Once the budget is spent, anything new may be cleared."""
        if (known := self._known.get(fixed)) is None:
            known = self._known[fixed] = self.spent >= self._budget or self._search(fixed, tops)
        return known

    def _search(self, fixed: int, tops: int) -> bool:
        self.spent += tops.bit_count()
        loose = self._setup.talon
        for suit in SUITS:
            loose |= suit & lowest(fixed & suit) - 1  # all of the suit, if none of it is fixed
        room = NO_ROOM + (self._setup.columns - tops.bit_count()) * EMPTY
        room += sum(OFFERS[card] for card in each(tops))
        room += sum(OFFERS[card] - NEEDS[card] for card in each(ALL & ~fixed & ~loose))
        for card in each(tops):
            gone, turned, _, _ = self._setup.going[card]
            if (
                _fits(room - NEEDS[card], loose)
                or (not fixed & BELOW[card] and _fits(room - OFFERS[card], loose & ~BELOW[card]))
            ) and self.may_clear(fixed ^ gone, tops ^ turned):
                return True
        return False


def _fits(room: int, loose: int) -> bool:
    """Whether building some of the `loose` cards makes up every shortage."""
    while short := ~room & NO_ROOM:
        twins = loose & wanted(short)
        if not twins:
            return False
        card = twins.bit_length() - 1
        room, loose = room + OFFERS[card] - NEEDS[card], loose ^ BIT[card]
    return True
