"""After a loss: what was wrong with the move that lost, and what to play instead."""

from collections.abc import Sequence

from app.engine.cards import PACK, Card
from app.engine.moves import HOME, Move, ends
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Comparison
from app.solver.answers import OutOfBudget
from app.solver.freecell.position import CELLS, COLUMNS, RULES, pack, stage
from app.solver.freecell.reasons import purpose
from app.solver.freecell.search import explore

_BUDGET = 50_000  # to find a card that can't get home


def compared(table: Table, losing_move: Move, win: Sequence[Move]) -> Comparison:
    """A move that is proved to lose, beside the start of a win from the same table."""
    better, outcome = _opening(table, win), Phrase("then it can be won")
    if len(better) > 1:
        then = Phrase("better then", aim=ends(better[-1])[0])
        outcome = Phrase("advice", step=then, outcome=outcome)
    first = Phrase("advice", step=RULES.instruction(win[0]), outcome=purpose(table, win))
    advice = Phrase("advice", step=first, outcome=outcome)
    return Comparison((losing_move,), better, advice, fault=_fault(table, losing_move))


def _opening(table: Table, win: Sequence[Move]) -> tuple[Move, ...]:
    """A win, up to its first move that is a real choice and can't be taken back."""
    first = stage(pack(table))
    for count, move in enumerate(win, 1):
        table = RULES.apply(table, move)
        if stage(pack(table)) != first:
            return tuple(win[:count])
    return tuple(win)


def _fault(table: Table, move: Move) -> Phrase:
    """What a move did, and what came of it."""
    then = RULES.apply(table, move)
    stuck = _stuck_card(then)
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


def _stuck_card(table: Table) -> Card | None:
    """The lowest card that no moves can get home, if a search proves that of any."""
    try:
        dues = {position.due for position, _ in explore(pack(table), _BUDGET)}
    except OutOfBudget:
        return None
    lowest = min(map(max, zip(*dues, strict=True)))
    return PACK[lowest] if lowest < len(PACK) else None
