"""The pairing games: cards leave the table in twos, or alone, and never come back."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any, ClassVar, NamedTuple

from app.engine.cards import PACK, RANKS, Card
from app.engine.moves import STOCK, Move, cards_of, pair, parse_move
from app.engine.phrases import Phrase
from app.engine.solitaire import S, Solitaire


class View(NamedTuple):
    """All that a player may know of a position."""

    piles: tuple[tuple[Card, ...], ...]  # face up, buried cards first
    unseen: str  # the ranks in the stock, sorted, as counting cards would tell


class Rules(Solitaire[S, View]):
    # Piles in a row, as they are shown and as they are named to a screen reader.
    columns: ClassVar[int]
    # If pressing the stock moves cards: the cells that they fill, those showing first, in order.
    landing: ClassVar[tuple[int, ...]] = ()
    # If a pair's cards must lie side by side: every two cells that do.
    touching: ClassVar[tuple[tuple[int, int], ...] | None] = None
    # The rank that each rank pairs with. A rank that has none leaves alone.
    wants: ClassVar[Mapping[str, str]] = {rank: rank for rank in RANKS}
    # Why two cards are refused: they never pair, or they can't where they lie.
    unlike: ClassVar[Phrase] = Phrase("not a pair")
    apart: ClassVar[Phrase] = Phrase("pair apart")

    def __init_subclass__(cls, **options: Any) -> None:
        """An `imagine` undoes one `view`, so a game that has its own view inherits none."""
        super().__init_subclass__(**options)
        if "view" in vars(cls) and "imagine" not in vars(cls):
            cls.imagine = Rules.imagine  # type: ignore[method-assign]

    def imagine(self, view: View) -> S | None:
        """Optional in a pairing game. Without it, the coach searches only if nothing is hidden."""
        return None

    def read_move(self, text: str) -> Move:
        return parse_move(text)

    def cards_left(self, state: S) -> int:
        view = self.view(state)
        return sum(map(len, view.piles)) + len(view.unseen)

    def automatic_move(self, state: S) -> Move | None:
        return next((move for move in self.moves(state) if len(cards_of(move)) == 1), None)

    def upcoming(self, state: S) -> list[Move]:
        """The moves that pressing the stock would leave among the cards now face up."""
        return []

    def possible_removals(self) -> dict[tuple[Card, ...], Move]:
        """Each removal that some position allows, by the cards picked to make it, in order."""
        pairs = (two for two in permutations(PACK, 2) if self.wants.get(two[0][0]) == two[1][0])
        lone = (card for card in PACK if card[0] not in self.wants)
        return {**{two: pair(*two) for two in pairs}, **{(card,): card for card in lone}}

    def stock_refusal(self) -> Phrase:
        return Phrase("no stock")

    def refusal(self, state: S, move: Move) -> Phrase:
        if move == STOCK:
            return self.stock_refusal()
        cards = cards_of(move)
        piles = self.view(state).piles
        for card in cards:
            # One reason for gone and for unseen cards: it must not tell them apart.
            if not any(card in pile for pile in piles):
                return Phrase("not on the table", card=card)
            if any(card in pile[:-1] for pile in piles):
                return Phrase("covered", card=card)
        if len(set(cards)) == 1:
            return Phrase("needs a partner", card=cards[0])
        one, other = (card[0] for card in cards)
        if self.wants.get(one) == other:
            return _about(self.apart, one, other)
        return self.mismatch(one, other)

    def mismatch(self, one: str, other: str) -> Phrase:
        """Why cards of these two ranks never pair."""
        return _about(self.unlike, one, other)


def _about(why: Phrase, one: str, other: str) -> Phrase:
    return Phrase(why.code, one=one, other=other, ranks=one)


AnyRules = Rules[Any]
