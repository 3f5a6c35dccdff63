"""Sorting mistakes into kinds that a player can recognise, in any game and with no search.

A kind's code is stored, and is part of an address, so it never changes. Every move that can lose
a game has a kind: there is no catch-all.
"""

from collections.abc import Sequence

from app.engine.moves import STOCK, Move, cards_of, ends
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table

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


def kind_of(rules: Solitaire, table: Table, played: Sequence[Move], better: Sequence[Move]) -> str:
    """The kind of a mistake. From `table`, the first of `played` lost, and `better` did not."""
    move = played[0]
    if move == STOCK:
        return _STOCK_TOO_SOON[rules.stock.kind]
    if taken := set(cards_of(move)):
        has_other_partner = any(taken & set(cards_of(other)) for other in better if other != move)
        return WRONG_PAIR if has_other_partner else TOOK_TOO_SOON
    return _kind_of_put(rules, table, move, better[0])


def _kind_of_put(rules: Solitaire, table: Table, move: Move, better: Move) -> str:
    put = rules.put_of(table, move)
    source, target = rules.piles[put.source].role, rules.piles[put.target].role
    other = rules.put_of(table, better) if ends(better)[0] else None
    if target == "foundation":
        return HOME_TOO_SOON
    if target == "cell":
        return FILLED_CELL
    if not table.piles[put.target]:
        return FILLED_COLUMN
    if other and other.target == put.target:
        return WRONG_CARD
    if other and (other.source, other.depth) == (put.source, put.depth):
        return WRONG_PLACE
    if target == "waste":
        return PLAYED_TOO_SOON
    return WASTE_TOO_SOON if source == "waste" else COVERED_CARD
