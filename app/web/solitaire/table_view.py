"""Any game's table as its template sees it. It is made from the view, so has no unseen card."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from app.engine.cards import Card
from app.engine.moves import Move, cards_of, ends, removal
from app.engine.phrases import Phrase
from app.engine.piles import KINGS
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.table import Cards, Put, Table
from app.web.solitaire.marks import Marked, Marks, mark

Purpose = Literal["play", "look"]  # to look at, as in a review


class Note(NamedTuple):
    """What sets a card, or an empty place, apart from how it looks at rest."""

    marks: Marks = ()
    moves: str = ""  # its choices, the best first; but not those that need a partner
    press: Move = ""  # what it plays without a script. If nothing, a press picks it up
    is_picked: bool = False


class PileView(NamedTuple):
    number: int
    cards: Cards  # those in view, buried ones first
    is_covered: bool  # by other piles
    notes: tuple[Note, ...]  # one for each card, or for the empty place; or none if all is at rest


class StockView(NamedTuple):
    size: int  # its cards; or, in a game without a stock pile, the redeals that are left
    can_press: bool
    invites: bool = False  # it is the only move
    is_hinted: bool = False
    is_disabled: bool = False
    marks: Marks = ()


class TableView(NamedTuple):
    rules: Solitaire
    purpose: Purpose
    piles: Mapping[int, PileView]  # those that the layout has
    stock: StockView
    redeals: int  # that are left
    whole_runs: Cards  # the King of each run that has left, in a game where runs do
    run: int = 0  # in a game that counts runs


def table_at_rest(rules: Solitaire, view: Table, marked: Marked) -> TableView:
    return _Viewer(rules, view, marked, {}).table("look")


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
        rules, view, piles = self.rules, self.view, {}
        noted = {name[:2] for name in (*self.marked, *self.choices)}
        for number in rules.layout.spots:
            pile = rules.piles[number]
            cards = view.piles[number][-pile.shows :]
            has_notes = self.picked or str(number) in noted or not noted.isdisjoint(cards)
            is_covered = bool(pile.covered_by) and rules.is_covered(view, number)
            notes = self.notes(number, cards) if has_notes else ()
            piles[number] = PileView(number, cards, is_covered, notes)
        count = len(view.piles[rules.stock_pile]) if rules.has_stock_pile else view.redeals
        marks = self.marked.get(str(rules.stock_pile), ()) if rules.has_stock_pile else ()
        stock = StockView(count, rules.stock.can_play(rules, view), marks=marks)
        kings = tuple(card for card in view.gone if card in KINGS) if rules.whole_runs else ()
        return TableView(rules, purpose, piles, stock, view.redeals, kings)

    def notes(self, pile: int, cards: Cards) -> tuple[Note, ...]:
        of_pile = self.marked.get(str(pile), ())
        if not cards:
            return (Note(of_pile, press=self.move_onto(pile)),)
        # Where a face is twice in a pile, its name means the higher card.
        buried = (
            Note() if card in cards[above:] else self.note(card, pile)
            for above, card in enumerate(cards[:-1], 1)
        )
        return (*buried, self.note(cards[-1], pile, of_pile))

    def note(self, card: Card, pile: int, of_pile: Marks = ()) -> Note:
        name = self.rules.name_of(card, pile)
        moves, marks = self.choices.get(name, ()), self.marked.get(name, ()) + of_pile
        if isinstance(self.rules.removes, Pairs) and name not in moves:
            marks += (("has-partner", ""),) if moves else ()
            press = removal(self.picked, name) if self.picked else ""
            return Note(marks, "", press, name == self.picked)
        return Note(marks, " ".join(moves), self.press(name, pile, moves), name == self.picked)

    def press(self, name: Card, pile: int, moves: Sequence[Move]) -> Move:
        """Without a script: a card leaves alone, takes the card in hand, or has one place to go."""
        if name in moves:
            return name
        if self.picked:
            return self.move_onto(pile)
        return moves[0] if len(moves) == 1 or self.hinted in moves else ""

    def move_onto(self, target: int) -> Move:
        """The move that would put the card in hand on a pile, whether or not it is legal."""
        if not self.picked:
            return ""
        put = Put(*self.rules.find(self.view, self.picked), target)
        return "" if put.source == target else self.rules.spell_put(self.view, put)
