"""A line of play to step through: a review, a winning line or a friend's replay."""

from typing import NamedTuple

from app.engine.moves import Move
from app.engine.solitaire import Solitaire
from app.solver.review import Review, positions
from app.web.solitaire.marks import Marked, mark, named_by
from app.web.solitaire.table_view import TableView, table_at_rest


class StepView(NamedTuple):
    """One position of the line."""

    rules: Solitaire
    deal: int
    step: int
    steps: int
    table: TableView
    coming: Move  # empty at the end
    marks: set[str]  # those that some card has, and so need their key


def step_view(
    rules: Solitaire, deal: int, moves: tuple[Move, ...], step: int, review: Review | None = None
) -> StepView:
    """The position after `step` moves, with the next marked; at a mistake, the better one too."""
    step = min(step, len(moves))
    view = rules.view(positions(rules, deal, moves[:step])[-1])
    coming = moves[step] if step < len(moves) else ""
    marked: Marked = {}
    loses = review and review.cause in ("mistake", "bad luck") and review.last_chance == step
    if review and loses and (mistake := review.mistake):
        better = {name for move in mistake.better for name in named_by(move)}
        played = {name for move in mistake.played for name in named_by(move)}
        mark(marked, played - better or named_by(coming), "played")
        mark(marked, better, "advised")
        mark(marked, mistake.meets, "hint-meets")
    else:
        mark(marked, named_by(coming), "played" if loses else "next")
    used = {attribute for marks in marked.values() for attribute, _ in marks}
    return StepView(rules, deal, step, len(moves), table_at_rest(rules, view, marked), coming, used)
