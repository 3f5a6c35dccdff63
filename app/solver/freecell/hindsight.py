"""After a loss: what was wrong with the move that lost, and what to play instead."""

from collections.abc import Sequence

from app.engine.cards import PACK, Card
from app.engine.moves import HOME, Move, ends
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Comparison
from app.solver.answers import OutOfBudget
from app.solver.freecell.position import CELLS, COLUMNS, RULES, pack
from app.solver.freecell.reasons import purpose
from app.solver.freecell.search import explore
from app.solver.general.hindsight import joined

_BUDGET = 50_000  # to find a card that can't get home


def compared(
    table: Table, losing_move: Move, better: tuple[Move, ...], win: Sequence[Move], effort: float
) -> Comparison:
    """A move that is proved to lose, beside the start of a win from the same table."""
    then = [Phrase("go on to play", aim=ends(better[-1])[0])] if better[1:] else []
    first = RULES.instruction(win[0]), purpose(table, win)
    advice = joined(*first, *then, Phrase("then it can be won"))
    return Comparison((losing_move,), better, advice, fault=_fault(table, losing_move, effort))


def _fault(table: Table, move: Move, effort: float) -> Phrase:
    """What a move did, and what came of it."""
    then = RULES.apply(table, move)
    stuck = _stuck_card(then, _BUDGET * effort)
    outcome = Phrase("could never get home", aim=stuck) if stuck else Phrase("that lost")
    return Phrase("advice", step=_deed(then, move), outcome=outcome)


def _deed(then: Table, move: Move) -> Phrase:
    card, target = ends(move)
    pile = RULES.find(then, card)[0]
    if target == HOME:  # a win that put nothing on the card would have survived this
        return Phrase("sent home too soon", moved=card)
    if pile in CELLS and all(then.piles[it] for it in CELLS):
        return Phrase("filled the last cell", moved=card)
    if pile in COLUMNS and target.isdigit() and all(then.piles[it] for it in COLUMNS):
        return Phrase("filled the last column", moved=card)
    return RULES.report(move)


def _stuck_card(table: Table, budget: float) -> Card | None:
    """The lowest card that no moves can get home, if a search proves that of any."""
    try:
        dues = {position.due for position, _ in explore(pack(table), budget)}
    except OutOfBudget:
        return None
    lowest = min(map(max, zip(*dues, strict=True)))
    return PACK[lowest] if lowest < len(PACK) else None
