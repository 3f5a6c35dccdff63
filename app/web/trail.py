"""The positions that undo and redo lead to, so that the page can show them without asking."""

from typing import NamedTuple

from app.engine.cards import Card
from app.engine.game import Game
from app.engine.moves import STOCK
from app.web.board import CardView, card_views


class Position(NamedTuple):
    cards: list[CardView]
    stock: int
    gaps: bool  # the stock can be pressed


class Trail(NamedTuple):
    positions: list[Position]  # from the deal to the last that redo reaches
    gone: list[CardView]  # the cards that undo would bring back


def trail_of(game: Game) -> Trail:
    rules, positions = game.rules, []
    seen: dict[Card, CardView] = {}
    # Redo may deal cards that are back in the stock. No page names one, so they stay face down.
    face_down: dict[Card, str] = {}

    def masked(card: Card) -> str:
        return card if card in seen else face_down.setdefault(card, f"back-redo{len(face_down)}")

    for number, (_, state) in enumerate((*game.line, *reversed(game.undone))):
        view, legal = rules.view(state), rules.moves(state)
        if number < len(game.line):
            cards = card_views(rules, view.piles, [m for m in legal if "-" not in m], (), ())
            seen |= {shown.card: shown for shown in cards}
        else:
            piles = tuple(tuple(map(masked, pile)) for pile in view.piles)
            cards = card_views(rules, piles, [], (), ())
        positions.append(Position(cards, len(view.unseen), STOCK in legal))
    showing = {shown.card for shown in positions[len(game.line) - 1].cards}
    return Trail(positions, [shown for card, shown in seen.items() if card not in showing])
