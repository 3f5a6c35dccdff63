"""Kinds of pile: which cards may be lifted from each, and which it takes.

A pile's rules are plain data, because the page's script plays by them too.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from app.engine.cards import PACK, RANKS, Card, is_red, value_of
from app.engine.table import Cards

ALL = 999  # more cards than any pile holds
ANY_CARD = PACK
KINGS = tuple(card for card in PACK if card[0] == "K")


@dataclass(frozen=True)
class Build:
    """Which card may be put on which."""

    steps: tuple[int, ...]  # its rank, less that of the card beneath: (-1,) builds down
    suits: Literal["same", "other colour", "any"] = "any"
    wraps: bool = False  # whether Kings and Aces are neighbours

    @cached_property
    def takes(self) -> dict[Card, Cards]:
        """For each card, those that may be put on it."""
        return {under: tuple(card for card in PACK if self._fits(card, under)) for under in PACK}

    def is_run(self, cards: Cards) -> bool:
        return all(card in self.takes.get(under, ()) for under, card in pairwise(cards))

    def _fits(self, card: Card, under: Card) -> bool:
        if self.suits == "same" and card[1] != under[1]:
            return False
        if self.suits == "other colour" and is_red(card) == is_red(under):
            return False
        step = value_of(card) - value_of(under)
        if self.wraps:
            return any((step - allowed) % len(RANKS) == 0 for allowed in self.steps)
        return step in self.steps


UP_IN_SUIT = Build((1,), "same")
DOWN_IN_SUIT = Build((-1,), "same")
DOWN_IN_ALTERNATE_COLOURS = Build((-1,), "other colour")

Role = Literal["column", "fan", "grid", "reserve", "cell", "foundation", "waste", "stock"]
# No card; the top one; any face-up card, with those on it; or a run that is built in this way.
Lifts = Literal["none", "top", "any"] | Build


@dataclass(frozen=True)
class Pile:
    role: Role  # what players call it
    builds: Build | None = None  # what it takes on its top card
    starts: Cards = ()  # what it takes while it is empty
    lifts: Lifts = "top"
    covered_by: tuple[int, ...] = ()  # it is out of play until these piles are empty
    clears: Build | None = None  # a run of all thirteen ranks, built so, leaves by itself
    shows: int = ALL  # how many of its top cards are in view
    spreads: bool = False  # its cards overlap down the table, and it takes several at once
    word: str = ""  # what a move calls it, as in `7H>home`; else its top card or its number does
    must_empty: bool = True  # whether its cards are among those that are left to play

    def can_lift(self, run: Cards) -> bool:
        """Whether these face-up cards may be lifted together from its top."""
        if isinstance(self.lifts, Build):
            return self.lifts.is_run(run)
        return self.lifts == "any" or (self.lifts == "top" and len(run) == 1)


class Room(NamedTuple):
    """The empty cells and columns that can hold a run's cards while it moves."""

    cells: int
    columns: int

    @property
    def cards(self) -> int:
        """The longest run that can move. Each column doubles it."""
        return (self.cells + 1) << self.columns


def column(
    builds: Build | None = None,
    starts: Cards = (),
    lifts: Lifts = "top",
    clears: Build | None = None,
) -> Pile:
    return Pile("column", builds, starts, lifts, clears=clears, spreads=True)


def fan(builds: Build) -> Pile:
    return Pile("fan", builds, spreads=True)


def grid_place(covered_by: tuple[int, ...] = ()) -> Pile:
    """A place for one card, named by its row and column."""
    return Pile("grid", covered_by=covered_by)


def reserve() -> Pile:
    return Pile("reserve")


def cell() -> Pile:
    """It holds any one card."""
    return Pile("cell", starts=ANY_CARD, word="cell")


def foundations(*, give_back: bool = False) -> tuple[Pile, ...]:
    """One for each suit. If they `give_back`, their top cards may return to the other piles."""
    lifts: Lifts = "top" if give_back else "none"
    return tuple(
        Pile("foundation", UP_IN_SUIT, (ace,), lifts, shows=1, word="home", must_empty=False)
        for ace in PACK[:4]
    )


def waste_pile(shows: int = 1) -> Pile:
    return Pile("waste", shows=shows)


def stock_pile() -> Pile:
    """It gets the cards that are not dealt, face down."""
    return Pile("stock", lifts="none", shows=0)
