"""From a grid of cards to a search of its ranks, and from the rounds found back to moves."""

from collections.abc import Sequence
from operator import itemgetter

from app.engine.cards import PACK, Card
from app.engine.moves import STOCK, Move, removal
from app.engine.solitaire import Solitaire
from app.engine.table import Cards
from app.solver.sliding.grid import GAP
from app.solver.sliding.packed import GAP_BYTE, Removal, encode, packing
from app.solver.sliding.rounds import plainest, rounds
from app.solver.sliding.search import Round, Search

# Cards by number, a gap being 0: their ranks, and the move that takes any two.
_NUMBERS = {card: number for number, card in enumerate((GAP, *PACK))}
_RANKS = encode(_NUMBERS).ljust(256)
_MOVES = [[a and b and (a if a == b else removal(a, b)) for b in _NUMBERS] for a in _NUMBERS]


def move_for(cards: Sequence[Card], cells: Removal) -> Move:
    _, a, b = cells
    return cards[a] if a == b else removal(cards[a], cards[b])


def winning_moves(rules: Solitaire, in_order: Cards, budget: float) -> list[Move] | None:
    """A win from these cards: the grid's in reading order, with its gaps, then the stock's."""
    search = Search(packing(rules), budget)
    cards = bytes(itemgetter(*in_order)(_NUMBERS))  # looks them all up in one call
    ranks = cards.translate(_RANKS).rstrip(GAP_BYTE)
    if GAP_BYTE not in ranks:
        line = search.win(ranks)
    else:
        # Closing the gaps moves cards whatever is taken, so every round has to be tried.
        options = rounds(ranks, search.packing.removals(ranks))
        for after in sorted(dict(options), key=len):
            if (line := search.win(after)) is not None:
                line.append((ranks, plainest(options, after), after))
                break
    return None if line is None else _moves_along(line, bytearray(cards))


def _moves_along(line: list[Round], cards: bytearray) -> list[Move]:
    moves = []
    for _, taken, after in reversed(line):
        for _, a, b in taken if isinstance(taken, list) else [taken]:
            if move := _MOVES[cards[a]][cards[b]]:
                moves.append(move)
                cards[a] = cards[b] = 0
        # With the gaps at the very end, consolidating would change nothing and be refused.
        if cards.find(0) < len(after):
            moves.append(STOCK)
        cards = cards.replace(GAP_BYTE, b"")
    return moves
