"""What a review can fairly say: each move is judged by the cards that were face up."""

from collections.abc import Sequence

from app.engine.moves import STOCK, Move
from app.engine.table import Table
from app.solver.adviser import Round
from app.solver.lucie.lines import line
from app.solver.lucie.packed import cards_home, pack
from app.solver.lucie.search import most_home


def most(table: Table) -> int:
    """The cards that can be home before the next redeal, with those that are."""
    return most_home(pack(table)).bit_count()


def rounds(tables: Sequence[Table], moves: Sequence[Move]) -> tuple[Round, ...]:
    redeals = [step for step, move in enumerate(moves) if move == STOCK]
    spans = zip([0, *(step + 1 for step in redeals)], [*redeals, len(moves)], strict=True)
    return tuple(_round(tables, start, end) for start, end in spans)


def _round(tables: Sequence[Table], start: int, end: int) -> Round:
    before, best, after = cards_home(tables[start]), most(tables[start]), cards_home(tables[end])
    found = Round(start, after - before, best - before)
    if after == best:
        return found
    # If no move spoilt it, the slip was to redeal or to stop.
    slip = next((step for step in range(start, end) if most(tables[step + 1]) < best), end)
    fans = pack(tables[slip])
    return found._replace(slip=slip, better=tuple(line(fans, most_home(fans))))
