"""The moves worth trying, and why leaving out the rest loses no win. `setup` explains the words.

- Turning the stock is never a step, since any card within reach can be played. A position that is
  met again is searched only for the cards that are newly within reach.
- A *safe* card goes home at once, and stays. It is at most two ranks above both foundations of the
  other colour, and three above the other of its own (`rules.safe_after`). Whatever could lie on
  it, or on that in turn, can go home instead. At draw three a card in the talon is exempt, because
  taking it changes which others are within reach.
- A card comes back from home only as part of a move that needs it as a place. Until then it only
  takes up room, so a win can put it off. Every least set of such cards is tried, even a card that
  has just gone home.
- At draw one, the same goes for drawing a card, to a column or home. The whole talon is always
  within reach, so waiting costs nothing.
- A card leaves the foot of a column for another only if more Kings could move than there are empty
  columns. Otherwise nothing needs the column yet, and the move can be put off.
"""

from app.solver.klondike.exact.bits import (
    BELOW,
    BIT,
    CHILDREN,
    EMPTY_SHIFT,
    FROM,
    KINGS,
    NEEDS,
    NO_ROOM,
    OFFERS,
    PARENTS,
    SUITS,
    TWINS,
    each,
    lowest,
    safe,
    wanted,
)
from app.solver.klondike.exact.setup import Position, Setup

Option = tuple[int, Position]  # how promising a move is, and where it leads

# The promise of a move. It decides only the order in which moves are tried.
_TURNS_UP, _A_CARD_BENEATH, _EMPTIES, _GOES_HOME = 40, 4, 15, 4
_FROM_COLUMN, _FROM_TALON, _MAKES_A_PLACE = 14, 10, 12
_A_CARD_DRAWN, _A_CARD_TAKEN_BACK = 3, 6


def settled(setup: Setup, position: Position) -> Position:
    """With every card home that nothing needs."""
    while True:
        fresh, home, _, tops, _, _, _ = position
        for card in each(safe(home) & ~home & (~fresh | tops | setup.on_call)):
            if after := setup.moved(position, card, True):
                position = after
                break
        else:
            return position


def options(setup: Setup, position: Position) -> list[Option]:
    """A card is taken back, or drawn at draw one, only as part of a move that needs it."""
    spare = position[0] & setup.on_call | position[1] & ~safe(position[1])
    return _building(setup, position, spare) + _sending_home(setup, position, spare)


def _building(setup: Setup, position: Position, spare: int) -> list[Option]:
    fresh, home, room, tops, reach, _, _ = position
    found: list[Option] = []
    empty, kings = (room >> EMPTY_SHIFT) - 8, ((tops | reach | home) & KINGS).bit_count()
    movers = (tops if empty < kings else tops & setup.hiding) | reach & ~setup.on_call
    for card in each(movers):
        less = room - NEEDS[card]
        if not (less & NEEDS[card] << 3 or spare & PARENTS[card]):
            continue
        for left, kept, rest, cost in _supplied(fresh, home, less, spare):
            if BIT[card] & tops:
                gone, turned, gain, beneath = setup.going[card]
                promise = _TURNS_UP + _A_CARD_BENEATH * beneath if beneath else _EMPTIES
                coming = reach & left
            else:
                gone, turned, gain = BIT[card], 0, OFFERS[card]
                promise = _FROM_TALON + (_MAKES_A_PLACE if tops & CHILDREN[card] else 0)
                coming = setup.reach_after(fresh, card)
            after = left ^ gone, kept, rest + gain, tops ^ turned, coming, card, position
            found.append((promise - cost, after))
    return found


def _sending_home(setup: Setup, position: Position, spare: int) -> list[Option]:
    fresh, home, room, tops, reach, _, _ = position
    found: list[Option] = []
    waiting = ~(home | fresh & setup.on_call)
    for suit in SUITS:
        bit = lowest(waiting & suit)
        card = bit.bit_length() - 1
        if bit & reach:
            coming = setup.reach_after(fresh, card)
            after = fresh ^ bit, home | bit, room, tops, coming, card, position
            found.append((_FROM_TALON + _GOES_HOME, after))
            continue
        less = room - OFFERS[card]
        if not (bit & (~fresh | tops) and (less & OFFERS[card] << 3 or spare & TWINS[card])):
            continue
        drawn = BELOW[card] & ~home
        if bit & tops:
            gone, turned, gain, beneath = setup.going[card]
            promise = _TURNS_UP + _A_CARD_BENEATH * beneath if beneath else _EMPTIES
        else:
            gone, turned, gain, promise = 0, 0, NEEDS[card], _FROM_COLUMN
        promise += _GOES_HOME - _A_CARD_DRAWN * drawn.bit_count()
        for left, kept, rest, cost in _supplied(fresh ^ drawn, home, less, spare):
            kept |= drawn | bit
            after = left ^ gone, kept, rest + gain, tops ^ turned, reach & left, card, position
            found.append((promise - cost, after))
    return found


def _supplied(
    fresh: int, home: int, room: int, spare: int, cost: int = 0
) -> list[tuple[int, int, int, int]]:
    """The least ways to make up every shortage of room, by building `spare` cards."""
    if not (short := ~room & NO_ROOM):
        return [(fresh, home, room, cost)]
    ways = []
    for card in each(spare & wanted(short)):
        # A card leaves its foundation only after all those on it.
        taken_back = home & FROM[card]
        cards, more = taken_back or BIT[card], room
        for it in each(cards):
            more += OFFERS[it] - NEEDS[it]
        price = _A_CARD_TAKEN_BACK * taken_back.bit_count() or _A_CARD_DRAWN
        ways += _supplied(fresh & ~cards, home & ~cards, more, spare & ~cards, cost + price)
    return ways
