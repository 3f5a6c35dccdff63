"""Spider's verdicts: ever wider searches for a win, then one that tries every move."""

from app.engine.moves import Move
from app.engine.table import Table
from app.solver.answers import OutOfBudget
from app.solver.spider.beam import Beam
from app.solver.spider.columns import columns_of, in_any_order, rows_of
from app.solver.spider.shifts import every_shift, must_fill, shifted
from app.solver.spider.trail import Trail
from app.solver.spider.weights import FOR_THE_SOLVER

# Positions a stage. More would not fit in memory.
_WIDTHS = (30, 100, 300, 900, 2700, 8000, 24_000)
_MOST_IN_A_PROOF = 120_000


class Search:
    def __init__(self, table: Table, budget: float) -> None:
        self._table, self._budget = table, budget
        self.spent = 0  # positions

    def winning_moves(self) -> list[Move] | None:
        """None proves that there are none. Raises `OutOfBudget`."""
        for width in _WIDTHS:
            beam = Beam(width, self._spend)
            if win := beam.win(self._table):
                return win.moves()
            if not beam.was_cut_short:  # so a wider one would do no better
                win = self._try_everything()
                return win.moves() if win else None
        raise OutOfBudget

    def _spend(self) -> None:
        if self.spent >= self._budget:
            raise OutOfBudget
        self.spent += 1

    def _try_everything(self) -> Trail | None:
        """Every move in every position, a stage at a time."""
        starts = [Trail(columns_of(self._table, FOR_THE_SOLVER))]
        for row in rows_of(self._table):
            met = self._all_reached(starts, is_last=False)
            starts = [it.after_dealing(row) for it in met if not must_fill(it.columns)]
        met = self._all_reached(starts, is_last=True)
        return next((trail for trail in met if trail.is_cleared()), None)

    def _all_reached(self, starts: list[Trail], *, is_last: bool) -> list[Trail]:
        """Every position that shifts lead to; or, in the last stage, just a win if there is one."""
        met = list(starts)
        keys = {in_any_order(it.columns) if is_last else it.columns for it in starts}
        for trail in met:
            if is_last and trail.is_cleared():
                return [trail]
            self._spend()
            for shift in every_shift(trail.columns, to_every_gap=not is_last):
                columns = shifted(trail.columns, shift)
                if (key := in_any_order(columns) if is_last else columns) not in keys:
                    keys.add(key)
                    met.append(Trail(columns, trail, shift))
            if len(met) > _MOST_IN_A_PROOF:
                raise OutOfBudget
        return met
