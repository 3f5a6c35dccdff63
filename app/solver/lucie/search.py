"""Exact search of one round.

Putting a 7 on its 8 can do only one harm: the 8 can't change fans until the 7 is home. So the
search has one kind of choice, and the order of moves is no part of it: either the 8 is *held*
where it is, or the 7 *waits* until the 8 has moved.

Sending a card home never costs another card in the same round. So the search makes every harmless
move, then branches on one card. A branch is dropped if even play that ignores all holding can't
beat the best so far.
"""

from math import inf
from typing import NamedTuple

from app.solver.answers import OutOfBudget
from app.solver.lucie.packed import ACES, ALL, Cards, Packed, Position


class Meter:
    """Counts positions against a budget."""

    def __init__(self, budget: float = inf) -> None:
        self.budget, self.spent = budget, 0

    def spend(self) -> None:
        self.spent += 1
        if self.spent > self.budget:
            raise OutOfBudget


class Ending(NamedTuple):
    home: Cards
    held: Cards


def play_on(
    fans: Packed, position: Position, held: Cards, hasty: Cards = 0, wanted: Cards = ALL
) -> Position:
    """After every move that can do no harm. Only the `wanted` cards go home.

    The `hasty` cards also move when it could, and the harm is ignored. That is no real position,
    but no real play gets a card home that it doesn't.
    """
    free, left, home = position
    _, under, movers = fans
    settled = ~movers | held
    while True:
        going = free & (home << 1 | ACES) & wanted & ~home
        home |= going
        able = movers & (~held | home << 1)
        leaving = (going | free & free >> 1 & able & (hasty | (left | settled) >> 1)) & ~left
        if not (going or leaving):
            return Position(free, left, home)
        left |= leaving
        while leaving:
            card = leaving & -leaving
            free |= under[card]
            leaving ^= card


def choices(fans: Packed, position: Position, held: Cards) -> Cards:
    """The cards that can change fans. After `play_on`, each would hold a card by it."""
    free, left, home = position
    return free & free >> 1 & fans.movers & (~held | home << 1) & ~left


def worth(home: Cards) -> int:
    """More cards; then more spades, hearts and diamonds, in that order. Daily deals hang on it."""
    return home.bit_count() << 64 | home


def most_home(fans: Packed) -> Cards:
    """The cards that are home after the best play. No two sets have the same worth."""
    best = _best(fans, ALL, worth(fans.start.home), Meter())
    return best.home if best else fans.start.home


def reach(fans: Packed, home: Cards, meter: Meter | None = None) -> Ending | None:
    """A way to have just those cards home."""
    return _best(fans, home, worth(home) - 1, meter or Meter())


def _best(fans: Packed, wanted: Cards, to_beat: int, meter: Meter) -> Ending | None:
    best = None
    pending = [(fans.start, 0, 0)]
    while pending:
        meter.spend()
        position, held, waiting = pending.pop()
        position = play_on(fans, position, held, 0, wanted)
        if worth(position.home) > to_beat:
            best, to_beat = Ending(position.home, held), worth(position.home)
        undecided = choices(fans, position, held) & ~waiting
        if undecided and worth(play_on(fans, position, held, ~waiting, wanted).home) > to_beat:
            card = 1 << undecided.bit_length() - 1
            pending += (position, held, waiting | card), (position, held | card << 1, waiting)
    return best
