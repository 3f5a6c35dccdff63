"""Sorting mistakes into kinds that a player can recognise, in any game and with no search.

A kind's code is stored, and is part of an address, so it never changes. Every move that can lose
a game has a kind: there is no catch-all. A kind's name claims only what the move did, and that it
lost: never what the better move was.
"""

from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Put, Table

TOOK_TOO_SOON = "took-too-soon"
WRONG_PAIR = "wrong-pair"
PLAYED_TOO_SOON = "played-too-soon"
WRONG_CARD = "wrong-card"
WRONG_PLACE = "wrong-place"
HOME_TOO_SOON = "home-too-soon"
WASTE_TOO_SOON = "waste-too-soon"
FILLED_CELL = "filled-cell"
FILLED_COLUMN = "filled-column"
COVERED_CARD = "covered-card"
# For pressing the stock, by the kind of stock.
_STOCK_TOO_SOON = {
    "consolidate": "consolidated-too-soon",
    "draw": "turned-too-soon",
    "row": "dealt-too-soon",
    "redeal": "redealt-too-soon",
}

KINDS = (
    TOOK_TOO_SOON,
    WRONG_PAIR,
    PLAYED_TOO_SOON,
    WRONG_CARD,
    WRONG_PLACE,
    HOME_TOO_SOON,
    WASTE_TOO_SOON,
    FILLED_CELL,
    FILLED_COLUMN,
    COVERED_CARD,
    *_STOCK_TOO_SOON.values(),
)


def name_of(kind: str) -> Phrase:
    """Words that end "Your commonest mistake: …", such as "sending a card home too soon"."""
    return Phrase(kind)


def kind_of(rules: Solitaire, table: Table, move: Move) -> str:
    """The kind of mistake that a move was, given that it lost and another would not have."""
    if move == STOCK:
        return _STOCK_TOO_SOON[rules.stock.kind]
    if taken := set(cards_of(move)):
        others = (cards_of(other) for other in rules.moves(table) if other != move)
        return TOOK_TOO_SOON if all(map(taken.isdisjoint, others)) else WRONG_PAIR
    return _kind_of_put(rules, table, rules.put_of(table, move))


def _kind_of_put(rules: Solitaire, table: Table, put: Put) -> str:
    source, target = rules.piles[put.source].role, rules.piles[put.target].role
    others = [other for other in rules.puts(table) if other != put]
    if target == "foundation":
        return HOME_TOO_SOON
    if target == "cell":
        return FILLED_CELL
    if target == "waste":
        return WRONG_CARD if others else PLAYED_TOO_SOON
    if not table.piles[put.target]:
        return FILLED_COLUMN
    places = (it.target for it in others if (it.source, it.depth) == (put.source, put.depth))
    if any(table.piles[place] for place in places):
        return WRONG_PLACE
    return WASTE_TOO_SOON if source == "waste" else COVERED_CARD
