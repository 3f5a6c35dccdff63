"""Whether a game that was won with help had already been lost without it."""

from functools import reduce

from app.engine.moves import Move
from app.engine.solitaire import Solitaire
from app.solver.coach import adviser

_BUDGET = 50_000  # positions


def needed_no_rescue(
    rules: Solitaire, deal: int, unaided: tuple[Move, ...], win: tuple[Move, ...]
) -> bool:
    """Whether a win is known to have been left after the moves that were made with no help."""
    if win[: len(unaided)] == unaided:
        return True
    table = reduce(rules.apply, unaided, rules.deal(deal))
    return adviser(rules).examine(table, _BUDGET).verdict == "winnable"
