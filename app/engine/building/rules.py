"""What the games that build have in common. Their tables say which card goes where."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, NamedTuple

from app.engine.building import notation
from app.engine.building.foundations import (
    FOUNDATION,
    VALUE,
    Home,
    card_worth,
    goes_home,
    is_home,
    tops,
)
from app.engine.building.notation import HOME, ends, is_card
from app.engine.cards import Card
from app.engine.moves import FINISH, STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import S, Solitaire

DOWN = "??"  # a card that the player has not seen

Piles = tuple[tuple[Card, ...], ...]


class Spread(NamedTuple):
    """All that a player with a perfect memory knows of a position."""

    piles: Piles  # the columns or fans, buried cards first
    home: Home
    stock: tuple[Card, ...] = ()  # the next card first
    waste: tuple[Card, ...] = ()  # the top card last
    redeals: int = 0


class Building(Solitaire[S, Spread]):
    # The cards that each card may be put on.
    goes_on: ClassVar[Mapping[Card, tuple[Card, ...]]]
    # The cards that must be home before each one is sure not to be needed on the table.
    safe_after: ClassVar[Mapping[Card, tuple[Card, ...]]]
    # Those that may go to an empty pile.
    fillers: ClassVar[Collection[Card]] = ()
    # Whether a covered card may move, with the cards on it; and one from a foundation.
    moves_runs: ClassVar[bool] = False
    takes_back: ClassVar[bool] = False
    # The cards that `stock` turns onto the waste. With none, it redeals.
    draw: ClassVar[int] = 0

    @abstractmethod
    def lesson(self, card: Card) -> Phrase:
        """What that card may be put on: "A black 7 goes on a red 8.\""""

    @abstractmethod
    def limits(self) -> Mapping[str, Phrase]:
        """Why a card can't go to an "empty" pile or on the "waste", or leave "home"; and why the
        "stock" can't be played."""

    def read_move(self, text: str) -> Move:
        return notation.read_move(text)

    def card_moves(self, piles: Piles, home: Home, loose: Sequence[Card] = ()) -> list[Move]:
        """Among face-up piles. The `loose` cards lie elsewhere, and are free to be played."""
        free = [pile[-1] for pile in piles if pile]
        moves = [f"{card}>{HOME}" for card in (*free, *loose) if goes_home(home, card)]
        movers = [card for pile in piles for card in pile] if self.moves_runs else free
        movers = [*movers, *loose, *(tops(home) if self.takes_back else ())]
        goes_on = self.goes_on
        moves += [f"{card}>{end}" for card in movers for end in goes_on[card] if end in free]
        if len(free) < len(piles):
            empty = [index for index, pile in enumerate(piles) if not pile]
            moves += [f"{card}>{i}" for card in movers if card in self.fillers for i in empty]
        return moves

    def is_safe(self, home: Home, card: Card) -> bool:
        return goes_home(home, card) and all(is_home(home, it) for it in self.safe_after[card])

    def automatic_move(self, state: S) -> Move | None:
        """Taking a card from the waste changes which cards later draws of three will show."""
        view = self.view(state)
        for pile in (*view.piles, view.waste) if self.draw == 1 else view.piles:
            if pile and self.is_safe(view.home, pile[-1]):
                return f"{pile[-1]}>{HOME}"
        return None

    def showing(self, view: Spread) -> Piles:
        """Every pile as the table shows it: the columns or fans, any waste, the foundations."""
        waste = (view.waste[-self.draw :],) if self.draw else ()
        home: list[tuple[Card, ...]] = [()] * len(view.home)
        for card in tops(view.home):
            home[FOUNDATION[card]] = (card,)
        return (*view.piles, *waste, *home)

    def refusal(self, state: S, move: Move) -> Phrase:
        if move == FINISH:
            return Phrase("not yet finished")
        if move == STOCK:
            return self.limits()["stock"]
        view, (card, place) = self.view(state), ends(move)
        shown = self.showing(view)
        where = {card: index for index, pile in enumerate(shown) for card in pile}
        for named in (card, place) if is_card(place) else (card,):
            # One reason wherever it is, so that asking tells nothing of a hidden card.
            if named not in where:
                return Phrase("not showing", card=named)
        is_covered, is_laid = card != shown[where[card]][-1], where[card] < len(view.piles)
        if is_covered and not (self.moves_runs and is_laid and place != HOME):
            return Phrase("covered", card=card)
        if is_home(view.home, card) and (place == HOME or not self.takes_back):
            return Phrase("already home", card=card) if place == HOME else self.limits()["home"]
        if place == HOME:
            return Phrase("home needs", card=card_worth(view.home[FOUNDATION[card]] + 1, card[1]))
        if not is_card(place):
            is_empty = int(place) < len(view.piles) and not view.piles[int(place)]
            return self.limits()["empty"] if is_empty else Phrase("no empty pile", pile=int(place))
        return self._not_onto(view, card, place, shown[where[place]])

    def _not_onto(self, view: Spread, card: Card, onto: Card, pile: Sequence[Card]) -> Phrase:
        if is_home(view.home, onto):
            if card[1] == onto[1] and VALUE[card] == VALUE[onto] + 1:
                return Phrase("say home", move=f"{card}>{HOME}")
            return Phrase("home goes up")
        if onto in view.waste:
            return self.limits()["waste"]
        if onto not in self.goes_on[card]:
            return self.lesson(card)
        if pile[-2:] == (onto, card):
            return Phrase("already there", card=card)
        return Phrase("covered", card=onto)

    def instruction(self, move: Move) -> Phrase:
        """A move as a sentence of advice."""
        card, place = ends(move)
        if not card:
            return Phrase("turn the stock" if self.draw else "redeal")
        if is_card(place):
            return Phrase("put on", moved=card, onto=place)
        return Phrase("send home" if place == HOME else "put in the gap", moved=card)
