"""A game's customary score. It follows from the moves that stand, so undo takes points back."""

from typing import NamedTuple

from app.engine.cards import RANKS
from app.engine.moves import Move
from app.engine.rules import Rules
from app.engine.table import Table


class Scoring(NamedTuple):
    """The points at the deal, and for each thing that a move can do."""

    start: int = 0
    each_move: int = 0
    from_waste: int = 0  # to a column
    turned_up: int = 0  # in a column
    sent_home: int = 0
    taken_back: int = 0  # from home
    whole_run: int = 0  # that leaves the table
    stops_at_zero: bool = False

    def after(self, total: int, rules: Rules, before: Table, move: Move, table: Table) -> int:
        """The score once a move has led from `before` to `table`. It was `total`."""
        turned = sum(before.unseen[pile] - table.unseen[pile] for pile in rules.tableau)
        runs = (len(table.gone) - len(before.gone)) // len(RANKS)
        total += self.each_move + turned * self.turned_up + runs * self.whole_run
        total += self._for_put(rules, before, move)
        return max(0, total) if self.stops_at_zero else total

    def _for_put(self, rules: Rules, table: Table, move: Move) -> int:
        if ">" not in move:
            return 0
        source, _, target = rules.put_of(table, move)
        if target in rules.foundations:
            return self.sent_home
        points = {"waste": self.from_waste, "foundation": self.taken_back}
        return points.get(rules.piles[source].role, 0)
