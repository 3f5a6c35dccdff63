"""How likely a game of draw three is to be won, once a line has turned up its card.

Most lost games just run out of moves. So a position is judged by all that can still be done from
it, without knowing the new card, and by how many of the hidden cards would then be of use.

The points are hundredths of the log-odds of a win, and only compare lines from one position. They
are from a logistic regression on 41,000 choices in which some lines went on to win, and others,
with the same hidden cards, to lose.
"""

from functools import lru_cache
from math import log
from operator import itemgetter

from app.solver.klondike.coach.lines import STEP, children
from app.solver.klondike.coach.outlook import Outlook
from app.solver.klondike.coach.position import (
    KINGS,
    Position,
    due,
    fitting,
    members,
    next_in_suit,
    other_twins,
    twins,
    within_reach,
)

_STEPS, _KEPT = 10, 4  # the search onward: how far it goes, and the positions kept at each step


@lru_cache(maxsize=256)
def prospect(outlook: Outlook, position: Position) -> float:
    """For the position just after a card turns up, while that card is still unknown."""
    onward, best = _onward(outlook, position)
    return (
        _at_once(outlook, position) + _at_best(outlook, best) + _freedom(outlook, position, onward)
    )


def _onward(outlook: Outlook, start: Position) -> tuple[set[Position], Position]:
    """The positions that a narrow search meets, and the best of them."""
    met, kept = {start}, [start]
    best, most = start, outlook.score(start)
    for depth in range(1, _STEPS + 1):
        scored = []
        for position in kept:
            for _, child, score in children(outlook, position, False):
                if child not in met:
                    met.add(child)
                    scored.append((score - STEP * depth, child))
        scored.sort(key=itemgetter(0), reverse=True)
        if scored and scored[0][0] > most:
            most, best = scored[0]
        kept = [child for _, child in scored[:_KEPT]]
    return met, best


def _at_once(outlook: Outlook, position: Position) -> float:
    """A playable card left in the talon is a chance missed early on, and a reserve late on."""
    return (
        7 * position.home.bit_count()
        - 8.5 * outlook.beneath(position.bases)
        - 12 * _earliness(outlook) * _playable(position).bit_count()
    )


def _at_best(outlook: Outlook, position: Position) -> float:
    hidden, hiding, up = outlook.hidden, outlook.hiding & position.bases, position.up
    # Taking a card from the talon changes which of the later ones come up.
    first = min(map(position.talon.index, members(_playable(position))), default=None)
    can_shift = 0 if first is None else len(position.talon) - first
    # A card in a run has taken one of the two places that its twin could have had.
    crowded_out = other_twins(up & ~position.bases) & (hidden | hiding)
    # These stay in their columns until a hidden card, a little lower in their suit, has gone home.
    held_up = 0
    for _ in range(4):
        held_up = next_in_suit(held_up | hidden)
    return (
        2.5 * can_shift
        + 12 * ((up & other_twins(up)).bit_count() // 2)
        - 12 * crowded_out.bit_count()
        - 3.5 * (up & held_up).bit_count()
        - 31 * hiding.bit_count()
        - 9.5 * outlook.beneath(hiding)
        - 7 * _earliness(outlook) * position.home.bit_count()
    )


def _freedom(outlook: Outlook, start: Position, onward: set[Position]) -> float:
    """What can be done in at least one of the positions, and what a hidden card would add."""
    ends = home = reached = 0
    hiding = stuck = outlook.hiding & start.bases
    unplayed = start.in_talon
    for position in onward:
        ends |= position.ends
        home |= position.home
        reached |= within_reach(position)
        unplayed &= position.in_talon
        stuck &= position.bases
    hidden, fits = outlook.hidden, fitting(ends)
    gets_on = due(home) | twins(stuck) << 4
    takes_from_talon = twins(reached & unplayed) << 4
    useful = hidden & (fits & ~KINGS | gets_on)
    # With no other card to turn up, all rests on the new one.
    fatal = hidden & ~(fits | gets_on | takes_from_talon) if stuck == hiding else 0
    return (
        25 * log(len(onward))
        + 6.5 * (start.in_talon & ~unplayed).bit_count()
        + 7 * home.bit_count()
        + 10.5 * (hidden & takes_from_talon).bit_count()
        + (145 * useful.bit_count() - 205 * fatal.bit_count()) / hidden.bit_count()
    )


def _playable(position: Position) -> int:
    return within_reach(position) & (fitting(position.ends) | due(position.home))


def _earliness(outlook: Outlook) -> float:
    """From about 1 at the deal to about -1 at the last hidden card."""
    return outlook.hidden.bit_count() / 10 - 1
