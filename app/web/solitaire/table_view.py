"""Any game's table as its template sees it. It is made from the view, so has no unseen card."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from app.engine.cards import Card
from app.engine.moves import Move, cards_of, ends, removal
from app.engine.phrases import Phrase
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.table import DOWN, Put, Table
from app.web.solitaire.marks import Marked, Marks, mark

# To play on; to look at, in a review; or a small picture that only illustrates a sentence.
Purpose = Literal["play", "look", "illustrate"]


class CardView(NamedTuple):
    face: Card  # DOWN for a card that lies face down
    id: str = ""
    hides: int = 0  # the face-down cards right beneath it
    is_covered: bool = False  # so that it can't be lifted
    moves: str = ""  # its choices, the best first
    marks: Marks = ()
    press: Move = ""  # what it plays without a script. If nothing, a press picks it up
    is_picked: bool = False


class PileView(NamedTuple):
    number: int
    cards: tuple[CardView, ...]  # those in view, buried ones first
    marks: Marks = ()  # of its empty place
    press: Move = ""  # what its empty place plays without a script


class TableView(NamedTuple):
    rules: Solitaire
    purpose: Purpose
    piles: Mapping[int, PileView]  # those that the layout has
    stock: int  # its cards; or, in a game without a stock pile, the redeals that are left
    can_press_stock: bool
    deck: int | None  # the stock's pile, if it lies face down among the others


def table_at_rest(
    rules: Solitaire, view: Table, marked: Marked, purpose: Purpose = "look"
) -> TableView:
    return _Viewer(rules, view, marked, {}).table(purpose)


def table_in_play(
    rules: Solitaire, view: Table, marked: Marked, legal: Sequence[Move], hinted: Move, picked: Card
) -> TableView:
    """`picked` is the card in hand, on a page that has no script to remember it."""
    choices = choices_of(rules, view, legal, hinted)
    for move in choices.get(picked, ()) if picked else (hinted,):
        if ">" in move:
            mark(marked, [str(rules.put_of(view, move).target)], "target")
    return _Viewer(rules, view, marked, choices, hinted, picked).table("play")


def choices_of(
    rules: Solitaire, view: Table, legal: Sequence[Move], hinted: Move = ""
) -> dict[Card, list[Move]]:
    """Each card's moves that make a difference, with any hinted one first.

    One empty pile is as good as another, and no use to a card that has a pile to itself.
    """
    choices: dict[Card, list[Move]] = {}
    have_a_gap = set()
    for move in sorted(legal, key=hinted.__ne__):
        card, target = ends(move)
        if target.isdigit() and not view.piles[int(target)]:
            source, depth = rules.find(view, card)
            if card in have_a_gap or (source in rules.tableau and not depth):
                continue
            have_a_gap.add(card)
        for name in [card] if card else cards_of(move):
            choices.setdefault(name, []).append(move)
    return choices


def pile_name(rules: Solitaire, number: int) -> Phrase:
    """What a screen reader calls a pile: "column 3"."""
    pile = rules.piles[number]
    alike = rules.piles_of(pile.role)
    if pile.role == "foundation":
        return Phrase("pile foundation", suit=pile.starts[0][1])
    if pile.role == "grid":
        row = rules.layout.spots[number][1]
        in_row = [other for other in alike if rules.layout.spots[other][1] == row]
        return Phrase("pile grid", row=row + 1, column=in_row.index(number) + 1)
    return Phrase(f"pile {pile.role}", number=alike.index(number) + 1)


class _Viewer(NamedTuple):
    rules: Solitaire
    view: Table
    marked: Marked
    choices: Mapping[Card, Sequence[Move]]
    hinted: Move = ""
    picked: Card = ""

    def table(self, purpose: Purpose) -> TableView:
        rules, view = self.rules, self.view
        piles = {number: self.pile(number) for number in rules.layout.spots}
        stock = len(view.piles[rules.stock_pile]) if rules.has_stock_pile else view.redeals
        deck = next((number for number in piles if not rules.piles[number].shows), None)
        return TableView(rules, purpose, piles, stock, rules.stock.can_play(rules, view), deck)

    def pile(self, number: int) -> PileView:
        cards = self.view.piles[number]
        if not cards:
            return PileView(number, (), self.marked.get(str(number), ()), self.move_onto(number))
        in_view = range(max(0, len(cards) - self.rules.piles[number].shows), len(cards))
        return PileView(number, tuple([self.card(number, depth) for depth in in_view]))

    def card(self, pile: int, depth: int) -> CardView:
        rules, view, cards = self.rules, self.view, self.view.piles[pile]
        face, on_it = cards[depth], cards[depth + 1 :]
        if face == DOWN:
            return CardView(DOWN)
        name = "" if face in on_it else rules.name_of(face, pile)  # it names the higher twin
        moves, marks = self.choices.get(name, ()), self.marked.get(name, ())
        return CardView(
            face,
            f"c{face}-{pile}-{depth}" if rules.faces_repeat else f"c{face}",
            hides=depth if depth == view.unseen[pile] else 0,
            is_covered=not (rules.can_lift(view, pile, depth) or pile in rules.foundations),
            moves=" ".join(moves),
            marks=marks if on_it else marks + self.marked.get(str(pile), ()),
            press=self.move_by_pressing(name, pile, moves) if moves or self.picked else "",
            is_picked=bool(name) and name == self.picked,
        )

    def move_by_pressing(self, name: Card, pile: int, moves: Sequence[Move]) -> Move:
        """Without a script: a card leaves alone, takes the card in hand, or has one place to go."""
        if name in moves:
            return name
        if isinstance(self.rules.removes, Pairs):
            return removal(self.picked, name) if self.picked else ""
        if self.picked:
            return self.move_onto(pile)
        return moves[0] if len(moves) == 1 or self.hinted in moves else ""

    def move_onto(self, target: int) -> Move:
        """The move that would put the card in hand on a pile, whether or not it is legal."""
        if not self.picked:
            return ""
        put = Put(*self.rules.find(self.view, self.picked), target)
        return "" if put.source == target else self.rules.spell_put(self.view, put)
