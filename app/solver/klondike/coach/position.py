"""What is known of a position, as sets of cards in the bits of an integer.

Each rank has four bits. *Twins*, two cards of one rank and colour, are neighbours, and the colours
change places from rank to rank. So the cards that a card goes on are always four bits higher:

    bit   0  1  2  3 |  4  5  6  7 |  8  9 10 11 | ... | 52
         AC AS AD AH | 2D 2H 2C 2S | 3C 3S 3D 3H | ... | empty columns

Which twin a run lies on makes no difference, since it can cross over whenever the other is free.
So a position only counts the columns that end in each pair of twins, in those twins' two bits.
Neither such a crossing nor a turn of the stock is a step here.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from app.engine.cards import RANKS, Card
from app.engine.table import Table
from app.solver.klondike.piles import (
    COLUMNS,
    STOCK_PILE,
    WASTE,
    cards_home,
    face_up,
    safe_cards,
    talon_of,
)

CARDS: tuple[Card, ...] = tuple(
    rank + suit for at, rank in enumerate(RANKS) for suit in ("DHCS" if at % 2 else "CSDH")
)
NUMBER = {card: number for number, card in enumerate(CARDS)}
_unneeded = safe_cards(CARDS)

ACES, KINGS = 0xF, 0xF << 48
_GAP = 1 << 52
_FIRST_TWINS = 0x5555555555555
_FIRST_PAIRS, _SECOND_PAIRS = 0x3333333333333, 0xCCCCCCCCCCCCC
# What a card adds to the count of column ends; and what the place that it lies on adds.
_END = tuple(1 << (card & ~1) for card in range(52))
_PLACE = tuple(min(end << 4, _GAP) for end in _END)

# A card's number: it goes to a column. With TO_HOME added, it goes home.
Step = int
TO_HOME = 64
Line = tuple[Step, ...]


class Position(NamedTuple):
    up: int  # face up in the columns
    bases: int  # those that lie on a face-down card, or keep a column from a King
    ends: int
    home: int
    talon: bytes  # the waste from the bottom, then the stock from the top
    in_talon: int
    turned: int  # the cards in the waste; 0 if the next pass would show the same ones
    draw: int


def position_of(table: Table, draw: int) -> Position:
    """Until the whole stock has been seen, the talon is only the waste's top card, at draw one."""
    up = bases = ends = 0
    for column, down in zip(face_up(table), table.unseen, strict=False):
        up |= set_of(column)
        ends += _END[NUMBER[column[-1]]] if column else _GAP
        if column and (down or column[0][0] != "K"):
            bases |= set_of(column[:1])
    cards = talon_of(table)
    waste, stock = table.piles[WASTE], table.piles[STOCK_PILE]
    if table.unseen[STOCK_PILE]:
        cards = waste[-1:] if draw == 1 else ()
    home = set_of(cards_home(table))
    turned = len(waste) if len(waste) % draw and stock and cards else 0
    talon = bytes(NUMBER[card] for card in cards)
    return Position(up, bases, ends, home, talon, set_of(cards), turned, draw)


def hiding_of(table: Table) -> int:
    """The cards that lie directly on a face-down one."""
    return set_of(tuple(table.piles[it][table.unseen[it]] for it in COLUMNS if table.unseen[it]))


def set_of(cards: tuple[Card, ...]) -> int:
    return sum(1 << NUMBER[card] for card in cards)


def members(cards: int) -> Iterator[int]:
    while cards:
        yield (cards & -cards).bit_length() - 1
        cards &= cards - 1


def bit(step: Step) -> int:
    return 1 << step % TO_HOME


def twins(cards: int) -> int:
    """Those cards and their twins."""
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3


def other_twins(cards: int) -> int:
    """The twin of each of those cards."""
    return (cards & _FIRST_TWINS) << 1 | cards >> 1 & _FIRST_TWINS


def next_in_suit(cards: int) -> int:
    return ((cards & _FIRST_PAIRS) << 6 | (cards & _SECOND_PAIRS) << 2) & (_GAP - 1)


def due(home: int) -> int:
    """The cards that the foundations need next."""
    return (next_in_suit(home) | ACES) & ~home


def fitting(ends: int) -> int:
    """The cards for which a column has room."""
    return twins(ends) >> 4 | (KINGS if ends >= _GAP else 0)


@lru_cache(maxsize=1024)
def safe(home: int) -> int:
    """The cards that go home for good: those that they wait for can't be taken back either."""
    staying = home & _unneeded(home)
    return _unneeded(home) if staying == home else safe(staying)


@lru_cache(maxsize=4096)
def _shown(talon: bytes, turned: int, draw: int) -> int:
    cards = talon[draw - 1 :: draw] + talon[-1:] + (talon[turned - 1 :: draw] if turned else b"")
    return sum(1 << card for card in set(cards))


def within_reach(position: Position) -> int:
    if position.draw == 1:
        return position.in_talon
    return _shown(position.talon, position.turned, position.draw)


def options(position: Position, *, take_back: bool = False) -> tuple[int, int]:
    """The cards that can go home, and those that can usefully go to a column."""
    home, loose = position.home, within_reach(position)
    homing = due(home) & (loose | position.up & twins(position.ends))
    if take_back:
        loose |= sum(1 << card for card in members(home & ~safe(home)) if _is_top(home, card))
    return homing, fitting(position.ends) & (position.bases | loose) & ~(homing & safe(home))


def _is_top(home: int, card: int) -> bool:
    return not next_in_suit(1 << card) & home


def steps_of(homing: int, building: int) -> list[Step]:
    return [*(card + TO_HOME for card in members(homing)), *members(building)]


def after(position: Position, step: Step, hiding: int) -> Position:
    """A card that the step turns up is unknown, so its column takes no more part."""
    up, bases, ends, home, talon, in_talon, turned, draw = position
    card = step % TO_HOME
    moved = 1 << card
    if moved & up:
        if not moved & bases:
            ends += _PLACE[card]
        elif not moved & hiding:
            ends += _GAP
        bases &= ~moved
    else:
        up, ends = up | moved, ends + _END[card]
        if moved & home:
            home ^= moved
        else:
            turned = talon.index(card)
            talon, in_talon = talon[:turned] + talon[turned + 1 :], in_talon ^ moved
            if not turned % draw or turned == len(talon):
                turned = 0
    if step < TO_HOME:
        return Position(up, bases, ends - _PLACE[card], home, talon, in_talon, turned, draw)
    ends -= _END[card]
    return Position(up ^ moved, bases, ends, home | moved, talon, in_talon, turned, draw)


def followed(position: Position, line: Line, hiding: int) -> Position | None:
    """Where the line leads, if each of its steps can be taken."""
    for step in line:
        homing, building = options(position, take_back=bool(bit(step) & position.home))
        if not bit(step) & (building if step < TO_HOME else homing):
            return None
        position = after(position, step, hiding)
    return position
