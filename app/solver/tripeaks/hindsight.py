"""After a loss at TriPeaks: what was wrong with the move that lost."""

from app.engine.games.tripeaks import TriPeaks
from app.engine.moves import STOCK, Move, ends
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.general.hindsight import joined
from app.solver.tripeaks.position import position_of
from app.solver.tripeaks.runs import longest_run


def place_of(rules: TriPeaks, table: Table, move: Move) -> int:
    """Where the card lies that a move plays."""
    return rules.find(table, ends(move)[0])[0]


def fault(rules: TriPeaks, table: Table, played: Move, better: Move) -> Phrase:
    """What a move that loses did worse than one that keeps the win."""
    if better == STOCK:
        # A win in which no card went on this one would have done as well without it.
        return Phrase("needed as a link", moved=ends(played)[0])
    position, aim = position_of(rules, table), ends(better)[0]
    ours = position.after(place_of(rules, table, better))
    theirs = position if played == STOCK else position.after(place_of(rules, table, played))
    run = 1 + longest_run(ours)
    if run > (1 if played == STOCK else 1 + longest_run(theirs)):
        code = "missed a run" if played == STOCK else "missed a longer run"
        reason = Phrase(code, aim=aim, count=run)
    elif ours.turned_up() > theirs.turned_up():
        reason = Phrase("missed a hidden card", aim=aim)
    else:
        reason = Phrase("missed its turn", aim=aim, onto=table.piles[rules.waste_pile][-1])
    return joined(rules.report(played), reason)
