"""The coach's hint: a function of the player's view alone."""

from app.engine.games.klondike import Klondike
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.answers import Hint
from app.solver.klondike.coach.choice import chosen_line, line_after_turning
from app.solver.klondike.coach.reasons import outcome
from app.solver.klondike.coach.spelling import first_move
from app.solver.klondike.piles import STOCK_PILE


def advise(rules: Klondike, imagined: Table) -> Hint:
    """For a position that has a move. Its hidden cards are in a made-up order."""
    if finish := rules.finishing_moves(imagined):
        return _hint(rules, finish[0], Phrase("all can go home"))
    if line := chosen_line(rules, imagined):
        move = first_move(rules, imagined, line[0])
        if move == STOCK and rules.stock.cards > 1:
            line = line_after_turning(rules, imagined, line)
        return _hint(rules, move, outcome(rules, imagined, line, move))
    if unseen := imagined.unseen[STOCK_PILE]:
        return _hint(rules, STOCK, Phrase("see the stock first", count=unseen))
    # The engine's search for a dead end gave up, but this one didn't.
    return Hint((rules.moves(imagined)[-1],), Phrase("no way on"))


def _hint(rules: Klondike, move: Move, why: Phrase) -> Hint:
    return Hint((move,), Phrase("advice", step=rules.instruction(move), outcome=why))
