"""A line of play to step through: a review, a winning line or a friend's replay."""

from typing import NamedTuple

from app.engine.moves import Move, cards_of
from app.engine.solitaire import Solitaire
from app.solver.adviser import Comparison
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
    """The position after `step` moves, with the next marked: as the one that lost, if it did."""
    step = min(step, len(moves))
    coming = moves[step] if step < len(moves) else ""
    loses = review and review.cause in ("mistake", "bad luck") and review.last_chance == step
    marked: Marked = {}
    mark(marked, named_by(coming), "played" if loses else "next")
    view = rules.view(positions(rules, deal, moves[:step])[-1])
    used = {attribute for marks in marked.values() for attribute, _ in marks}
    return StepView(rules, deal, step, len(moves), table_at_rest(rules, view, marked), coming, used)


def with_better_play(shown: StepView, moves: tuple[Move, ...], mistake: Comparison) -> StepView:
    """The position before a mistake, marked with what to take, what to leave and what will meet."""
    better = {name for move in mistake.better for name in named_by(move)}
    taken = {card for move in mistake.played for card in cards_of(move)}
    marked: Marked = {}
    mark(marked, better, "advised")
    mark(marked, taken - better if shown.rules.stock.kind == "consolidate" else (), "hint-leave")
    mark(marked, mistake.meets, "hint-meets")
    view = shown.rules.view(positions(shown.rules, shown.deal, moves[: shown.step])[-1])
    return shown._replace(table=table_at_rest(shown.rules, view, marked))
