"""How promising a position looks, given which cards are face down but not where."""

from app.solver.klondike.coach.position import (
    KINGS,
    Position,
    due,
    fitting,
    members,
    next_in_suit,
    twins,
    within_reach,
)

# Points, set by hand. Turning a card up is worth more the more cards lie beneath it.
_TURNED_UP, _EACH_BENEATH = 100, 30
# For a hidden card that could soon go home; and for one with a known place to go.
_SOON_HOME, _HAS_PLACE = 15, 10
# Against each card beneath a run that waits for a hidden card.
_WAITING = 10
# By the draw. A card in the talon blocks nothing, and can be played when it is needed.
_IN_TALON = {1: 20, 3: 10}
_AT_HOME = {1: 0, 3: 5}
# At draw three, each talon card that can be played is a way to bring others within reach.
_PLAYABLE = {1: 0, 3: 20}


class Outlook:
    """For the positions between one card's turning up and the next."""

    def __init__(self, hidden: int, hiding: int, depths: bytes) -> None:
        """`depths` counts the face-down cards beneath each of the `hiding` cards."""
        self.hidden, self.hiding = hidden, hiding
        self._beneath = {0: 0}  # for every set of hiding cards
        for card, depth in zip(members(hiding), depths, strict=True):
            self._beneath |= {cards | 1 << card: n + depth for cards, n in self._beneath.items()}

    def beneath(self, cards: int) -> int:
        """How many face-down cards lie beneath those."""
        return self._beneath[cards & self.hiding]

    def score(self, position: Position) -> int:
        up, bases, ends, home, talon, in_talon, _, draw = position
        hidden, hiding = self.hidden, self.hiding & bases
        if not hidden:
            return 10 * (home.bit_count() - 2 * len(talon))
        soon, fits, at_hand = due(home), fitting(ends), in_talon | up & twins(ends)
        playable = within_reach(position) & (fits | soon)
        more = soon
        while more := next_in_suit(more & at_hand):
            soon |= more
        placed = soon | fits | twins(in_talon) >> 4 | KINGS
        return (
            _SOON_HOME * (hidden & soon).bit_count()
            + _HAS_PLACE * (hidden & placed).bit_count()
            + _IN_TALON[draw] * len(talon)
            + _AT_HOME[draw] * home.bit_count()
            + _PLAYABLE[draw] * playable.bit_count()
            - _TURNED_UP * hiding.bit_count()
            - _EACH_BENEATH * self._beneath[hiding]
            - _WAITING * self._beneath[hiding & ~placed]
        )
