"""A line of play to step through: a review, a winning line or a friend's replay."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.game import Game
from app.engine.moves import Move, cards_of
from app.engine.solitaire import AnySolitaire
from app.solver.review import Review, positions
from app.web.solitaire.cards import CardView, Marks, card_views, mark


class StepView(NamedTuple):
    """One position of the line."""

    rules: AnySolitaire
    deal: int
    step: int
    steps: int
    cards: list[CardView]
    coming: Move  # none at the end
    stock: int

    def has(self, name: str) -> bool:
        """Whether any card has that mark, and so needs its key."""
        return any((name, "") in card.marks for card in self.cards)


def step_view(
    rules: AnySolitaire,
    deal: int,
    moves: tuple[Move, ...],
    step: int,
    review: Review | None = None,
) -> StepView:
    """The next move's cards are marked; or, at a mistake, those of both rounds."""
    step = min(step, len(moves))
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
    cards = card_views(view.piles, [], marks)
    return StepView(rules, deal, step, len(moves), cards, coming, len(view.unseen))


def cards_after(
    game: Game, before: tuple[Move, ...], moves: tuple[Move, ...], meets: Iterable[Card] = ()
) -> list[CardView]:
    """The cards that those moves deal stay face down: the player could not have known them."""
    states = positions(game.rules, game.deal, before + moves)
    seen = {card for pile in game.rules.view(states[len(before)]).piles for card in pile}
    marks: dict[Card, Marks] = {}
    mark(marks, meets, "hint-meets")
    cards = card_views(game.rules.view(states[-1]).piles, [], marks)
    return [view if view.card in seen else view._replace(card="") for view in cards]
