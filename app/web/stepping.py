"""A line of play to step through: a review, a winning line or a friend's replay."""

from typing import NamedTuple

from app.engine.game import Game
from app.engine.moves import STOCK, Move, cards_of
from app.engine.rules import AnyRules
from app.solver.review import Review, positions
from app.web.board import CardView, card_views, describe
from app.web.words import count


class Still(NamedTuple):
    """One position of the line."""

    rules: AnyRules
    deal: int
    step: int
    steps: int
    cards: list[CardView]
    caption: str


class Finding(NamedTuple):
    heading: str
    text: str


def _in_words(move: Move) -> str:
    return (
        "consolidate" if move == STOCK else "remove" + describe(move).removeprefix("Removed")[:-1]
    )


def still_of(
    rules: AnyRules, deal: int, moves: tuple[Move, ...], step: int, better: Move = ""
) -> Still:
    """The cards of the next move are marked, and those of a better one hinted."""
    step = min(step, len(moves))
    view = rules.view(positions(rules, deal, moves[:step])[-1])
    coming = moves[step : step + 1]
    marked = [card for move in coming for card in cards_of(move)]
    cards = card_views(rules, view.piles, [], marked, cards_of(better))
    caption = f"Next: {_in_words(coming[0])}." if coming else "The end."
    if view.unseen:
        caption += f" {len(view.unseen)} in the stock."
    return Still(rules, deal, step, len(moves), cards, caption)


def finding(review: Review, game: Game) -> Finding:
    last, moves = review.last_chance or 0, game.moves
    stopped = "gave up" if game.resigned else "stopped"  # as in a game that a merge set aside
    if review.better:
        instead = _in_words(review.better.move)
        return Finding(f"Move {last + 1} was a mistake", f"The coach would {instead} instead.")
    unknown = "The search ran out before it could tell where this game was lost."
    return {
        "won": Finding("You won", f"You kept the win in hand for all {count(len(moves), 'move')}."),
        "bad luck": Finding(
            f"Bad luck at move {last + 1}",
            "It lost the game, but without seeing the stock the coach had no clear way to save it.",
        ),
        "unwinnable deal": Finding(
            "This deal could never be won", "No way of playing it clears the board."
        ),
        "gave up": Finding(
            "A win was still there", f"You {stopped} with the board still winnable."
        ),
    }.get(review.cause, Finding("Too tangled to tell", unknown))
