"""What a move is for, read from the rest of the winning line."""

from collections.abc import Sequence

from app.engine.cards import RANKS, value_of
from app.engine.moves import HOME, Move, ends
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.freecell.position import CELLS, RULES

_SOON = 3  # moves


def purpose(table: Table, win: Sequence[Move]) -> Phrase:
    """Why to play the first move of a win."""
    move, *rest = win
    card, target = ends(move)
    if move == RULES.automatic_move(table):
        if RULES.finishing_moves(table):
            return Phrase("all can go home")
        return Phrase("starts a foundation" if card[0] == "A" else "no column needs it")
    source, then = RULES.find(table, card)[0], RULES.apply(table, move)
    if source in CELLS:
        return _out_of_a_cell(move, rest[:_SOON])
    if not then.piles[source]:
        return Phrase("leaves a column empty")
    if (uncovered := then.piles[source][-1]) in RULES.wanted(then, RULES.foundations):
        return Phrase("frees for home", aim=uncovered)
    if target == HOME and card[0] != "K":
        higher = RANKS[value_of(card)] + card[1]
        if f"{higher}>{HOME}" in RULES.moves(then):
            return Phrase("opens the way home", aim=higher)
    return _digging(then, source, rest)


def _out_of_a_cell(move: Move, soon: Sequence[Move]) -> Phrase:
    card = ends(move)[0]
    for later, onto in map(ends, soon):
        if onto == card:
            return Phrase("makes a place", aim=later)
    return Phrase("empties a cell")


def _digging(table: Table, column: int, rest: Sequence[Move]) -> Phrase:
    """What the line digs for in a column: a card to send home or to build on, or the column."""
    uncovered = table.piles[column][-1]
    for move in rest:
        last, (card, target) = table.piles[column][-1], ends(move)
        if target == last == uncovered:
            return Phrase("frees to hold", aim=last, waits=card)
        if target == last or (card, target) == (last, HOME):
            if last == uncovered:
                return Phrase("frees", freed=(last,))
            return Phrase("helps to free", aim=last)
        table = RULES.apply(table, move)
        if not table.piles[column]:
            break
    return Phrase("helps to empty a column")
