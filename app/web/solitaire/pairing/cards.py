"""The cards of a pairing game as the page sees them, and what the script is told they may do."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from app.engine.cards import RANKS, Card
from app.engine.moves import Move, cards_of
from app.engine.rules import AnyRules, View
from app.web.solitaire.family import Marks, Tally


class CardView(NamedTuple):
    card: Card
    pile: int
    depth: int = 0  # cards beneath it
    under: Card = ""  # the card that covers it, if any
    lone: bool = False  # it may leave by itself
    marks: Marks = ()


# Python builds a named tuple slowly, and a move draws 25.
_card_view = partial(tuple.__new__, CardView)


def card_views(
    piles: tuple[tuple[Card, ...], ...], legal: list[Move], marks: Mapping[Card, Marks]
) -> list[CardView]:
    """Each is also marked with the `partners` that it may leave with now, and their `moves`."""
    targets: dict[Card, dict[Card, Move]] = {}
    for move in legal:
        one, _, other = move.partition("-")
        if other:
            targets.setdefault(one, {})[other] = targets.setdefault(other, {})[one] = move
    marked = dict(marks)
    for card, moves in targets.items():
        leaving = ("partners", " ".join(moves)), ("moves", " ".join(moves.values()))
        marked[card] = leaving + marks.get(card, ())
    views = []
    for index, pile in enumerate(piles):
        for depth, card in enumerate(pile):
            under = "" if card is pile[-1] else pile[depth + 1]
            views.append(
                _card_view((card, index, depth, under, card in legal, marked.get(card, ())))
            )
    return views


def meetings(upcoming: list[Move]) -> dict[Card, list[Card]]:
    """Each card that would touch a partner after consolidating, with those partners."""
    partners: dict[Card, list[Card]] = {}
    for one, _, other in (move.partition("-") for move in upcoming):
        if other:
            partners.setdefault(one, []).append(other)
            partners.setdefault(other, []).append(one)
    return partners


def tallies(view: View, cards: list[CardView]) -> list[Tally]:
    showing = "".join([shown.card[0] for shown in cards])
    return list(zip(RANKS, map(showing.count, RANKS), map(view.unseen.count, RANKS), strict=True))


def possible_moves(rules: AnyRules) -> dict[str, Any]:
    """For the script, while it is ahead of the server. It is the same for every deal."""
    removals = rules.possible_removals()
    mismatches = {
        one + other: rules.mismatch(one, other)
        for one in RANKS
        for other in RANKS
        if rules.wants.get(one) != other
    }
    return {
        # Only those that say more than the game's usual refusal.
        "mismatches": {
            ranks: [why.code, why.facts]
            for ranks, why in mismatches.items()
            if why.code != rules.unlike.code
        },
        "moves": {" ".join(picked): move for picked, move in removals.items()},
        "takes": {move: cards_of(move) for move in removals.values()},
        "touching": rules.touching,
        "automatic": [move for picked, move in removals.items() if len(picked) == 1],
    }
