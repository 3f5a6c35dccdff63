"""A line of play to step through: a review, a winning line or a friend's replay."""

from typing import NamedTuple

from app.engine.moves import Move, cards_of
from app.engine.solitaire import AnySolitaire
from app.solver.review import positions
from app.web.solitaire.cards import CardView, card_views


class StepView(NamedTuple):
    """One position of the line."""

    rules: AnySolitaire
    deal: int
    step: int
    steps: int
    cards: list[CardView]
    coming: Move  # none at the end
    stock: int


def step_view(
    rules: AnySolitaire, deal: int, moves: tuple[Move, ...], step: int, better: Move = ""
) -> StepView:
    """The cards of the next move are marked, and those of a better one hinted."""
    step = min(step, len(moves))
    view = rules.view(positions(rules, deal, moves[:step])[-1])
    coming = moves[step] if step < len(moves) else ""
    cards = card_views(view.piles, [], cards_of(coming), cards_of(better))
    return StepView(rules, deal, step, len(moves), cards, coming, len(view.unseen))
