"""The adviser for TriPeaks."""

from collections.abc import Sequence

from app.engine.games.tripeaks import TriPeaks
from app.engine.moves import STOCK, Move
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Grading
from app.solver.answers import Hint
from app.solver.general.chances import Trial
from app.solver.tripeaks import hindsight
from app.solver.tripeaks.casual import casual_games
from app.solver.tripeaks.hindsight import place_of
from app.solver.tripeaks.hints import advise
from app.solver.tripeaks.hope import could_win
from app.solver.tripeaks.position import position_of
from app.solver.tripeaks.search import winning_moves


class TriPeaksAdviser(Adviser[TriPeaks]):
    budget = 200_000  # more than any deal can take
    grading = Grading(casual_games, games=30, limits=(5, 15), budget=1000)

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, table, budget)

    def advise(self, imagined: Table) -> Hint:
        return advise(self.rules, imagined)

    def compare(
        self,
        table: Table,
        played: Sequence[Move],
        better: tuple[Move, ...],
        win: Sequence[Move],
        effort: float,
    ) -> Comparison:
        fault = hindsight.fault(self.rules, table, played[0], better[0])
        return super().compare(table, played, better, win, effort)._replace(fault=fault)

    def looked_worse(
        self, table: Table, move: Move, better: tuple[Move, ...], tried: Trial
    ) -> bool | None:
        # In the shuffles, a solver that sees every card makes up for a missed run. No player can.
        if move == STOCK:
            then = position_of(self.rules, table).after(place_of(self.rules, table, better[0]))
            if then.playable() or then.turned_up():
                return True
        return super().looked_worse(table, move, better, tried)

    def luck_can_save(self, table: Table, move: Move, effort: float) -> bool | None:
        place = None if move == STOCK else place_of(self.rules, table, move)
        if not could_win(position_of(self.rules, table), place):
            return False
        return super().luck_can_save(table, move, effort)
