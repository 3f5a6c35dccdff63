"""What any solitaire has to say for itself. Undo, saving and the solver's front door need no more.

Nothing here knows of pairs. A move may have a direction and leave its cards on the table, cards
may lie face down, and a position may come round again.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar, Generic, TypeVar

from app.engine.moves import REDO, UNDO, Move
from app.engine.phrases import Phrase

S = TypeVar("S", bound=Hashable)  # a position, with its hidden cards
V = TypeVar("V", bound=Hashable)  # what the player knows of it


class Solitaire(ABC, Generic[S, V]):
    slug: ClassVar[str]
    name: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    # Stored with each game. A change to how a log replays needs a new number.
    version: ClassVar[int] = 1
    # False if no choice changes the outcome. Such a game has no review and no daily deal.
    takes_skill: ClassVar[bool] = True
    # The wins that make a deal medium, and easy: of 20 games of random moves, unless the game's
    # adviser has a player of its own. None: not graded.
    grade_limits: ClassVar[tuple[int, int] | None] = None

    def __init_subclass__(cls, **options: Any) -> None:
        """A game that extends another has only those of its short cuts that it names again.

        They hold for the parent's rules. With other rules, they could end a game that can be won.
        """
        super().__init_subclass__(**options)
        family = next(base for base in cls.__mro__[1:] if not hasattr(base, "slug"))
        for short_cut in {"is_dead_end", "worth_trying", "touching"} - vars(cls).keys():
            if hasattr(family, short_cut):
                setattr(cls, short_cut, getattr(family, short_cut))

    def __eq__(self, other: object) -> bool:
        """Rules hold no state, so a copy sent to another process is the same rules."""
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.slug)

    @abstractmethod
    def deal(self, number: int) -> S: ...

    @abstractmethod
    def moves(self, state: S) -> list[Move]:
        """Every move that the rules allow. None may contain a space, a `+` or a `:`."""

    @abstractmethod
    def apply(self, state: S, move: Move) -> S:
        """The state after a legal move."""

    @abstractmethod
    def view(self, state: S) -> V:
        """All that a player may know of a position."""

    @abstractmethod
    def imagine(self, view: V) -> S | None:
        """A position that has this view, with the hidden cards in a made-up order."""

    @abstractmethod
    def read_move(self, text: str) -> Move:
        """A move's one spelling, from text as people type it. Raises `Malformed`."""

    @abstractmethod
    def cards_left(self, state: S) -> int:
        """Those still to be got rid of. A game that ends with none is won."""

    def is_dead_end(self, state: S) -> bool:
        """Whether the game is lost although moves remain, such as turning the stock for ever."""
        return False

    def automatic_move(self, state: S) -> Move | None:
        """A move that plays itself, for a player who has asked for that."""
        return None

    def finishing_moves(self, state: S) -> list[Move]:
        """Those that win, if the player can see that nothing is left to decide."""
        return []

    def refusal(self, state: S, move: Move) -> Phrase:
        """Why a move is not among the legal ones."""
        return Phrase("not legal")

    def worth_trying(self, state: S) -> list[Move]:
        """For a search: if any move leads to a win, one of these does."""
        moves = legal_moves(self, state)
        return moves if self.takes_skill else moves[:1]


AnySolitaire = Solitaire[Any, Any]


def legal_moves(rules: Solitaire[S, Any], state: S) -> list[Move]:
    """The moves open to the player: none once the game has ended."""
    return [] if rules.is_dead_end(state) else rules.moves(state)


def read_action(rules: AnySolitaire, text: str) -> Move:
    """A move, `undo` or `redo`."""
    bare = text.strip().lower()
    return bare if bare in (UNDO, REDO) else rules.read_move(text)


def as_seen(rules: Solitaire[S, Any], state: S) -> S:
    """The position rebuilt from its view, so that nothing hidden can be learnt from it."""
    imagined = rules.imagine(rules.view(state))
    return state if imagined is None else imagined
