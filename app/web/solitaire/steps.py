"""A line of play to step through: a review, a winning line or a friend's replay."""

from typing import Any, NamedTuple

from app.engine.cards import Card
from app.engine.moves import Move
from app.engine.solitaire import Solitaire
from app.solver.review import Review, positions
from app.web.solitaire.families import family_of
from app.web.solitaire.family import Marks, mark


class StepView(NamedTuple):
    """One position of the line."""

    rules: Solitaire
    family: str
    deal: int
    step: int
    steps: int
    cards: Any  # as the family lays them out
    coming: Move  # none at the end
    stock: int
    marks: set[str]  # those that some card has, and so need their key


def step_view(
    rules: Solitaire,
    deal: int,
    moves: tuple[Move, ...],
    step: int,
    review: Review | None = None,
) -> StepView:
    """The next move's cards are marked; or, at a mistake, those of both rounds."""
    step, family = min(step, len(moves)), family_of(rules)
    cards_of = family.cards_of
    view = rules.view(positions(rules, deal, moves[:step])[-1])
    coming = moves[step] if step < len(moves) else ""
    marks: dict[Card, Marks] = {}
    loses = review and review.cause in ("mistake", "bad luck") and review.last_chance == step
    if review and loses and (mistake := review.mistake):
        better = {card for move in mistake.better for card in cards_of(move)}
        played = {card for move in mistake.played for card in cards_of(move)}
        mark(marks, played - better or cards_of(coming), "played")
        mark(marks, better, "advised")
        mark(marks, mistake.meets, "hint-meets")
    else:
        mark(marks, cards_of(coming), "played" if loses else "next")
    laid, used = family.at_rest(view, marks), {name for its in marks.values() for name, _ in its}
    return StepView(
        rules, family.name, deal, step, len(moves), laid.cards, coming, laid.stock, used
    )
