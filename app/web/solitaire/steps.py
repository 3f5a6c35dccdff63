"""A line of play to step through: a review, a winning line or a friend's replay."""

from typing import NamedTuple

from app.engine.moves import STOCK, Move
from app.engine.solitaire import Solitaire
from app.solver.review import positions
from app.web.solitaire.marks import Marked, moves_marked
from app.web.solitaire.table_view import TableView, table_at_rest


class StepView(NamedTuple):
    """One position of the line."""

    rules: Solitaire
    deal: int
    step: int
    steps: int
    table: TableView
    coming: Move  # empty at the end
    marks: set[str]  # those on the table, which need their key
    has_deck: bool  # its stock lies face down among the piles, so a press of it can be marked


def step_view(
    rules: Solitaire, deal: int, moves: tuple[Move, ...], step: int, marked: Marked | None = None
) -> StepView:
    """The position after `step` moves, with these marks; or else with the next move marked."""
    step = min(step, len(moves))
    coming = moves[step] if step < len(moves) else ""
    view = rules.view(positions(rules, deal, moves[:step])[-1])
    marked = moves_marked(next=coming) if marked is None else dict(marked)
    on_stock = marked.pop(STOCK, ())
    has_deck = any(not rules.piles[pile].shows for pile in rules.layout.spots)
    if on_stock and has_deck:
        marked[str(rules.stock_pile)] = on_stock
    used = {attribute for marks in marked.values() for attribute, _ in marks}
    table = table_at_rest(rules, view, marked)
    return StepView(rules, deal, step, len(moves), table, coming, used, has_deck)
