"""A position that a search has reached, with the way back to where it started."""

from app.engine.moves import STOCK, Move
from app.engine.table import Cards
from app.solver.spider.columns import Columns
from app.solver.spider.shifts import Shift, dealt, fillings, spelled


class Trail:
    __slots__ = ("before", "columns", "shift")

    def __init__(
        self, columns: Columns, before: "Trail | None" = None, shift: Shift | None = None
    ) -> None:
        self.columns = columns
        self.before = before
        self.shift = shift  # that led here; or none, if a row was dealt

    def filled(self) -> "Trail":
        """The position once it is ready for a row."""
        trail = self
        for shift, columns in fillings(self.columns):
            trail = Trail(columns, trail, shift)
        return trail

    def after_dealing(self, row: Cards) -> "Trail":
        return Trail(dealt(self.columns, row), self)

    def is_cleared(self) -> bool:
        return not any(column.size for column in self.columns)

    def moves(self) -> list[Move]:
        moves, trail = [], self
        while trail.before:
            moves.append(spelled(trail.before.columns, trail.shift) if trail.shift else STOCK)
            trail = trail.before
        return moves[::-1]
