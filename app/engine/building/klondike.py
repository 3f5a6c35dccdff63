"""Klondike: seven columns built down in alternating colours, and a stock that comes round."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from app.engine.building.dead_end import is_barren
from app.engine.building.foundations import (
    NONE_HOME,
    VALUE,
    Home,
    goes_home,
    is_home,
    is_red,
    topped,
)
from app.engine.building.notation import HOME, ends, is_card
from app.engine.building.rules import DOWN, Building, Piles, Spread
from app.engine.cards import PACK, RANKS, Card
from app.engine.deals import shuffled
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase

COLUMNS = 7


class Layout(NamedTuple):
    down: Piles  # of each column, buried cards first
    up: Piles
    home: Home
    stock: tuple[Card, ...]  # the next card first
    waste: tuple[Card, ...] = ()  # the top card last
    unseen: int = 0  # the cards at the end of the stock that have never been turned


def _kin(card: Card, above: int, *, same_colour: bool) -> tuple[Card, ...]:
    """The cards of the other suits, of its colour or not, that are so many ranks above it."""
    others = (it for it in PACK if it[1] != card[1] and VALUE[it] == VALUE[card] + above)
    return tuple(it for it in others if (is_red(it) == is_red(card)) == same_colour)


def _needing(card: Card) -> tuple[Card, ...]:
    """With these home, whatever could be built on the card can go home instead."""
    if VALUE[card] <= 2:
        return ()
    return _kin(card, -1, same_colour=False) + _kin(card, -3, same_colour=True)


class Klondike(Building[Layout]):
    slug = "klondike"
    name = "Klondike"
    other_names: ClassVar[tuple[str, ...]] = (
        "Solitaire",
        "Patience",
        "Solitario",
        "Klondike 1",
        "Klondike Draw One",
    )
    goes_on: ClassVar = {card: _kin(card, 1, same_colour=False) for card in PACK}
    safe_after: ClassVar = {card: _needing(card) for card in PACK}
    fillers = frozenset(card for card in PACK if card[0] == "K")
    moves_runs = takes_back = True
    draw = 1
    grade_limits = (4, 16)

    def deal(self, number: int) -> Layout:
        pack = iter(shuffled(number))
        down: list[list[Card]] = [[] for _ in range(COLUMNS)]
        for row in range(1, COLUMNS):
            for column in reversed(down[row:]):
                column.append(next(pack))
        up = tuple(reversed([(next(pack),) for _ in down]))
        stock = tuple(pack)
        return Layout(tuple(map(tuple, down)), up, NONE_HOME, stock, unseen=len(stock))

    def moves(self, state: Layout) -> list[Move]:
        if not self.cards_left(state):
            return []
        moves = self.card_moves(state.up, state.home, state.waste[-1:])
        return [*moves, STOCK] if state.stock or state.waste else moves

    def apply(self, state: Layout, move: Move) -> Layout:
        down, up, home, stock, waste, unseen = state
        if move == STOCK:
            stock, waste = (
                (stock[self.draw :], waste + stock[: self.draw]) if stock else (waste, ())
            )
            return Layout(down, up, home, stock, waste, min(unseen, len(stock)))
        card, place = ends(move)
        columns = list(up)
        run: tuple[Card, ...] = (card,)
        source = next((index for index, column in enumerate(up) if card in column), None)
        if source is not None:
            depth = up[source].index(card)
            columns[source], run = up[source][:depth], up[source][depth:]
            if not depth and down[source]:
                columns[source] = down[source][-1:]
                down = (*down[:source], down[source][:-1], *down[source + 1 :])
        elif is_home(home, card):
            home = topped(home, card, -1)
        else:
            waste = waste[:-1]
        if place == HOME:
            home = topped(home, card)
        else:
            columns[[c[-1:] for c in up].index((place,)) if is_card(place) else int(place)] += run
        return Layout(down, tuple(columns), home, stock, waste, unseen)

    def view(self, state: Layout) -> Spread:
        down, up, home, stock, waste, unseen = state
        piles = tuple([(DOWN,) * len(under) + over for under, over in zip(down, up, strict=True)])
        return Spread(piles, home, stock[: len(stock) - unseen] + (DOWN,) * unseen, waste)

    def imagine(self, view: Spread) -> Layout:
        seen = {card for pile in (*view.piles, view.stock, view.waste) for card in pile}
        rest = (card for card in PACK if card not in seen and not is_home(view.home, card))
        down = tuple(tuple(next(rest) for _ in range(pile.count(DOWN))) for pile in view.piles)
        up = tuple(pile[pile.count(DOWN) :] for pile in view.piles)
        stock = tuple(next(rest) if card == DOWN else card for card in view.stock)
        return Layout(down, up, view.home, stock, view.waste, view.stock.count(DOWN))

    def cards_left(self, state: Layout) -> int:
        return len(PACK) - sum(state.home)

    def within_reach(self, state: Layout) -> list[Card]:
        """The cards that turning the stock, and nothing else, brings to the top of the waste."""
        cards, draw = state.waste + state.stock, self.draw
        now = cards[len(state.waste) - 1 :: draw] if state.waste else ()
        return list(dict.fromkeys((*now, *cards[-1:], *cards[draw - 1 :: draw])))

    def is_dead_end(self, state: Layout) -> bool:
        if state.unseen or not self.cards_left(state):
            return False
        hiding = frozenset([up[0] for up, down in zip(state.up, state.down, strict=True) if down])
        return is_barren(self, state.up, state.home, hiding, frozenset(self.within_reach(state)))

    def finishing_moves(self, state: Layout) -> list[Move]:
        """At draw one this always works, so offering it tells nothing of the stock's order."""
        if any(state.down) or (state.unseen and self.draw > 1):
            return []
        moves: list[Move] = []
        while self.cards_left(state):
            free = [pile[-1] for pile in (*state.up, state.waste) if pile]
            if ready := [card for card in free if goes_home(state.home, card)]:
                moves.append(f"{min(ready, key=VALUE.__getitem__)}>{HOME}")
            elif any(goes_home(state.home, card) for card in self.within_reach(state)):
                moves.append(STOCK)
            else:
                return []
            state = self.apply(state, moves[-1])
        return moves

    def lesson(self, card: Card) -> Phrase:
        if card in self.fillers:
            return Phrase("King needs a gap")
        code = "red on black" if is_red(card) else "black on red"
        return Phrase(code, index=card[0], above=RANKS[VALUE[card]])

    def limits(self) -> Mapping[str, Phrase]:
        return {
            "empty": Phrase("only a King"),
            "waste": Phrase("not on the waste"),
            "stock": Phrase("stock used up"),
        }


class KlondikeThree(Klondike):
    slug = "klondike-3"
    name = "Klondike Draw 3"
    other_names = ("Klondike Draw 3", "Klondike Draw Three", "Klondike Turn 3", "Klondike Three")
    draw = 3
    is_dead_end = Klondike.is_dead_end
    grade_limits = (3, 8)
