"""What a solitaire game has to say for itself. Everything else is written once."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from app.engine.cards import RANK_NAMES, RANKS, Card, name, plural
from app.engine.moves import STOCK, Move, cards_of

S = TypeVar("S", bound=Hashable)


class View(NamedTuple):
    """All that a player may know of a position."""

    piles: tuple[tuple[Card, ...], ...]  # face up, buried cards first
    unseen: str  # the ranks in the stock, sorted, as counting cards would tell


class Rules(ABC, Generic[S]):
    slug: ClassVar[str]
    name: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    # Stored with each game. A change to how a log replays needs a new number.
    version: ClassVar[int] = 1
    # Piles in a row, as they are shown and as they are named to a screen reader.
    columns: ClassVar[int]
    # False if no choice changes the outcome. Such a game has no review and no daily deal.
    takes_skill: ClassVar[bool] = True
    # Of 20 games of random moves, the wins that make a deal medium, and easy. None: not graded.
    grade_limits: ClassVar[tuple[int, int] | None] = None

    # The rank that each rank pairs with, and why a pair is refused. The page fills in the
    # same sentences, so that it can explain a wrong pick without asking.
    wants: ClassVar[Mapping[str, str]] = {rank: rank for rank in RANKS}
    unlike: ClassVar[str] = "The {one} and the {other} are not a pair."
    apart: ClassVar[str] = "Those {ranks} don't touch."

    def __eq__(self, other: object) -> bool:
        """Rules hold no state, so a copy sent to another process is the same rules."""
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.slug)

    @abstractmethod
    def deal(self, number: int) -> S: ...

    @abstractmethod
    def moves(self, state: S) -> list[Move]:
        """Every legal move."""

    @abstractmethod
    def apply(self, state: S, move: Move) -> S:
        """The state after a legal move."""

    @abstractmethod
    def view(self, state: S) -> View: ...

    def cards_left(self, state: S) -> int:
        view = self.view(state)
        return sum(map(len, view.piles)) + len(view.unseen)

    def worth_trying(self, state: S) -> list[Move]:
        """For a search: if any move leads to a win, one of these does."""
        moves = self.moves(state)
        return moves if self.takes_skill else moves[:1]

    def upcoming(self, state: S) -> list[Move]:
        """The moves that pressing the stock would leave among the cards now face up."""
        return []

    def stock_refusal(self) -> str:
        return "There is no stock to press in this game."

    def refusal(self, state: S, move: Move) -> str:
        """Why a move is not among the legal ones."""
        if move == STOCK:
            return self.stock_refusal()
        cards = cards_of(move)
        piles = self.view(state).piles
        for card in cards:
            # One sentence for gone and for unseen cards: it must not tell them apart.
            if not any(card in pile for pile in piles):
                return f"The {name(card)} is not on the table."
            if any(card in pile[:-1] for pile in piles):
                return f"The {name(card)} is covered."
        if len(set(cards)) == 1:
            return f"The {name(cards[0])} needs a partner."
        one, other = (card[0] for card in cards)
        reason = self.apart if self.wants.get(one) == other else self.unlike
        return reason.format(one=RANK_NAMES[one], other=RANK_NAMES[other], ranks=plural(one))


AnyRules = Rules[Any]
