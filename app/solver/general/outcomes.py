"""What a move does that anyone can see, for a hint that has no further aim to tell of."""

from app.engine.cards import Card
from app.engine.moves import HOME, STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import DOWN, Table


def freed_by(rules: Solitaire, view: Table, after: Table) -> list[Card]:
    """The seen cards that a move has uncovered."""
    return [
        cards[-1]
        for pile, (cards, before) in enumerate(zip(after.piles, view.piles, strict=True))
        if rules.is_free(after, pile) and cards[-1] != DOWN and rules.piles[pile].must_empty
        if len(cards) < len(before) or (cards == before and not rules.is_free(view, pile))
    ]


def plain_outcome(rules: Solitaire, table: Table, move: Move) -> Phrase:
    view = rules.view(table)
    after = rules.apply(view, move)
    if move == STOCK:
        return Phrase("shows a new card" if after.unseen != view.unseen else "brings other cards")
    if move.endswith(HOME):
        return Phrase("one more home")
    if freed := freed_by(rules, view, after):
        return Phrase("frees", freed=freed[:1])
    if any(view.piles[pile] and not after.piles[pile] for pile in rules.takers):
        return Phrase("empties a pile")
    return Phrase("one more in play" if ">" in move else "brings other cards")
