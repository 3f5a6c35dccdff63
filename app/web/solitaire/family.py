"""What the page needs from a family of games: its cards laid out, and its moves in words."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from app.engine.cards import Card
from app.engine.game import Game
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.solitaire.playing import OpenDeal
from app.solver.adviser import Comparison
from app.web.language.wording import Language

R = TypeVar("R", bound=Solitaire)

# A card's `data-*` attributes, each as a name and a value.
Marks = tuple[tuple[str, str], ...]
# A rank, how many of it are showing, and how many are unseen.
Tally = tuple[str, int, int]
# A card in a link's picture: how many cards across and down. One without a name is face down.
Tile = tuple[Card, float, float]


class Laid(NamedTuple):
    cards: Any  # as the family's templates take them
    stock: int  # its cards, or the redeals that are left
    left: int  # cards, the stock's included
    tracker: Sequence[Tally] = ()
    picked: Card = ""


class Outcome(NamedTuple):
    moves: str  # in words
    cards: Any


def mark(marks: dict[Card, Marks], cards: Iterable[Card], name: str, value: str = "") -> None:
    for card in cards:
        marks[card] = (*marks.get(card, ()), (name, value))


class Family(ABC, Generic[R]):
    # Its folder of templates, and of scripts.
    name: ClassVar[str]
    # Whether a game is a few rounds, each ended by the stock.
    has_rounds: ClassVar[bool]

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @property
    @abstractmethod
    def wins_differ(self) -> bool:
        """Whether one win of a deal can take more moves than another."""

    @abstractmethod
    def cards_of(self, move: Move) -> Sequence[Card]:
        """What to mark, to show a move."""

    @abstractmethod
    def in_play(self, opened: OpenDeal, marks: dict[Card, Marks], picked: Card) -> Laid:
        """From the view, never the state. `picked` is a card that a page without scripts holds."""

    @abstractmethod
    def at_rest(self, view: Any, marks: Mapping[Card, Marks]) -> Laid:
        """Only to look at."""

    @abstractmethod
    def trail(self, game: Game) -> Any:
        """The positions that undo and redo reach, for the script."""

    @abstractmethod
    def tiles(self, view: Any) -> list[Tile]:
        """In the order in which to draw them."""

    @abstractmethod
    def narrate(self, lang: Language, game: Game) -> list[str]:
        """What the latest move did."""

    @abstractmethod
    def prompt(self, lang: Language) -> str:
        """For when only the stock can be played."""

    def outcomes(
        self, lang: Language, game: Game, step: int, mistake: Comparison
    ) -> tuple[Outcome, ...]:
        """Where a mistake led, then where the better play leads, if small boards can show it."""
        return ()

    @abstractmethod
    def lost_by(self, move: Move) -> Phrase: ...

    @abstractmethod
    def played_itself(self, lang: Language) -> str:
        """That a preference made a move, and which."""

    @abstractmethod
    def beyond_hints(self) -> Phrase:
        """That there is a win which the coach may not see."""

    @abstractmethod
    def caption(self, lang: Language, coming: Move, is_own: bool) -> str:
        """Under one position of a line of play. The player's own move must not read as advice."""
