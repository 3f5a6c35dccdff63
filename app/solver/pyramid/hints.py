"""Pyramid's coach. It takes any pair that leaves partners enough, until it has seen the stock.

From then on it knows every card, and takes the soonest pair that keeps the win.
"""

from contextlib import suppress
from itertools import permutations

from app.engine.games.pyramid import PLACES, Pyramid
from app.engine.moves import STOCK, Move, cards_of, removal
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.answers import Hint, OutOfBudget
from app.solver.general.hindsight import is_all_known
from app.solver.pyramid.partners import has_partners
from app.solver.pyramid.reasons import explained
from app.solver.pyramid.search import winning_pairs

# Budgets, in positions.
_FOR_A_WIN = 15_000
_FOR_AN_ORDER = 300
_FEW_UNSEEN = 3  # cards: each of their orders is tried


def advise(rules: Pyramid, imagined: Table) -> Hint:
    """For a position that has a move. Its unseen cards are in a made-up order."""
    moves = _by_preference(rules, imagined)
    if is_all_known(rules, imagined):
        with suppress(OutOfBudget):
            if (pairs := winning_pairs(rules, imagined, _FOR_A_WIN)) is None:
                return _hopeless(rules, moves[0])
            if king := rules.automatic_move(imagined):
                return explained(rules, imagined, king)
            move = removal(*pairs[0]) if removal(*pairs[0]) in moves else STOCK
            return explained(rules, imagined, move, coming=pairs[0])
    for move in moves:
        if could_win(rules, imagined, move):
            return explained(rules, imagined, move)
    return _hopeless(rules, moves[0])


def could_win(rules: Pyramid, table: Table, move: Move) -> bool:
    """False only if the move loses in every order of the unseen cards."""
    if not has_partners(table, without=cards_of(move)):
        return False
    stock, unseen = table.piles[rules.stock_pile], table.unseen[rules.stock_pile]
    if unseen > _FEW_UNSEEN:
        return True
    for order in permutations(stock[:unseen]):
        after = rules.apply(table.with_piles({rules.stock_pile: order + stock[unseen:]}), move)
        try:
            if winning_pairs(rules, after, _FOR_AN_ORDER) is not None:
                return True
        except OutOfBudget:
            return True
    return False


def _by_preference(rules: Pyramid, table: Table) -> list[Move]:
    """Kings; pairs that take two cards of the pyramid, or one; the stock; any other pair."""

    def preference(move: Move) -> tuple[int, ...]:
        piles = sorted(rules.find(table, card)[0] for card in cards_of(move))
        if len(piles) < 2:
            return (0,) if piles else (3,)
        # Of two like pairs, the one that is lower in the pyramid, or that digs into the waste.
        in_talon = sum(pile >= PLACES for pile in piles)
        return (1, 2, 4)[in_talon], -piles[1], -piles[0]

    return sorted(rules.moves(table), key=preference)


def _hopeless(rules: Pyramid, move: Move) -> Hint:
    return Hint((move,), Phrase("hopeless", step=rules.instruction(move)))
