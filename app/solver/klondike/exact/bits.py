"""Cards as bits, and the room on the table as counters packed into one number.

A card is its index in the pack, and a set of cards has a bit for each:

    ... 2S 2H 2D 2C AS AH AD AC
         0  0  1  0  0  0  1  1    the Aces of clubs and diamonds, and the two of diamonds

Two cards of one rank and colour are *twins*, and make a *kind*. `room` has four bits for each kind,
which count its uncovered cards, and four for the empty columns. Each counter starts from 8, so its
top bit goes out just when the count is below zero, and one `&` finds every shortage:

           empty   ...  red 2  black 2  red A  black A
    count      1            2       -1      0        0
    bits    1001         1010     0111   1000     1000
                                  ^ a red Ace has no black two to lie on
"""

from collections.abc import Iterable, Iterator
from functools import cache

from app.engine.cards import PACK, Card, is_red
from app.solver.klondike.piles import safe_cards

CARDS = range(len(PACK))
INDEX = {card: index for index, card in enumerate(PACK)}
BIT = [1 << card for card in CARDS]
ALL = sum(BIT)
ACES, KINGS = sum(BIT[:4]), sum(BIT[-4:])
SUITS = [sum(BIT[suit::4]) for suit in range(4)]
BELOW = [SUITS[card % 4] & BIT[card] - 1 for card in CARDS]  # in its suit
FROM = [SUITS[card % 4] & ~BELOW[card] for card in CARDS]  # itself, and those above it
_RED = SUITS[1] | SUITS[2]
_unneeded = safe_cards(PACK)

_COLUMNS = 26  # the counter after those of the kinds
_KIND = [card // 4 * 2 + is_red(PACK[card]) for card in CARDS]
_PARENT = [min((kind ^ 1) + 2, _COLUMNS) for kind in _KIND]
_OF_KIND = [sum(BIT[card] for card in CARDS if _KIND[card] == kind) for kind in range(_COLUMNS + 1)]

EMPTY_SHIFT = 4 * _COLUMNS
EMPTY = 1 << EMPTY_SHIFT
NO_ROOM = sum(8 << 4 * kind for kind in range(_COLUMNS + 1))  # every count at zero
OFFERS = [1 << 4 * kind for kind in _KIND]  # the room that a card gives while it is uncovered
NEEDS = [1 << 4 * kind for kind in _PARENT]  # and takes when it is built
TWINS = [_OF_KIND[kind] for kind in _KIND]  # itself and its twin
PARENTS = [_OF_KIND[kind] for kind in _PARENT]  # the cards that it goes on
CHILDREN = [sum(BIT[it] for it in CARDS if PARENTS[it] & BIT[card]) for card in CARDS]


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[INDEX[card]] for card in cards)


def each(cards: int) -> Iterator[int]:
    """From the highest down."""
    while cards:
        card = cards.bit_length() - 1
        cards ^= BIT[card]
        yield card


def lowest(bits: int) -> int:
    return bits & -bits


def wanted(short: int) -> int:
    """The twins that could make up the lowest shortage in `~room & NO_ROOM`."""
    return _OF_KIND[lowest(short).bit_length() // 4 - 1]


def next_home(home: int) -> int:
    return (home << 4 | ACES) & ~home & ALL


@cache
def safe(home: int) -> int:
    """The cards, home or next to go, that nothing needs.

    To the search, a card of the other colour that is next to go is as good as home.
    """
    soon = home | next_home(home)
    red, black = _unneeded(home | soon & ~_RED) & _RED, _unneeded(home | soon & _RED) & ~_RED
    return (red | black) & soon
