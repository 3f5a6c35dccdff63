"""A game's customary score. It follows from the moves that stand, so undo takes points back."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.moves import Move
from app.engine.rules import Rules
from app.engine.table import Table


class Scoring(NamedTuple):
    """The points for each thing that a move can do. The total never falls below 0."""

    from_waste: int = 0  # to a column
    turned_up: int = 0  # in a column
    sent_home: int = 0
    taken_back: int = 0  # from home

    def score(self, rules: Rules, table: Table, moves: Iterable[Move], total: int = 0) -> int:
        """After those moves from that table, at which it was `total`."""
        for move in moves:
            before, table = table, rules.apply(table, move)
            turned = sum(before.unseen[pile] - table.unseen[pile] for pile in rules.tableau)
            total = max(0, total + turned * self.turned_up + self._for_put(rules, before, move))
        return total

    def _for_put(self, rules: Rules, table: Table, move: Move) -> int:
        if ">" not in move:
            return 0
        source, _, target = rules.put_of(table, move)
        if target in rules.foundations:
            return self.sent_home
        points = {"waste": self.from_waste, "foundation": self.taken_back}
        return points.get(rules.piles[source].role, 0)
