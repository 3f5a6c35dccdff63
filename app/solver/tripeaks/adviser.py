"""The adviser for TriPeaks."""

from collections.abc import Sequence

from app.engine.games.tripeaks import TriPeaks
from app.engine.moves import STOCK, Move, ends
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Grading
from app.solver.answers import Hint
from app.solver.general.hindsight import is_all_known, is_clear_error, threw_away_a_chance
from app.solver.tripeaks.casual import casual_games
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

    def blame(
        self, table: Table, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison | Phrase:
        rules, move, fault = self.rules, played[0], None
        if could_win(position_of(rules, table), self._place(table, move)):
            if not self._was_clearly_worse(table, move, better.move):
                return Phrase("close call with cards hidden")
        elif not is_all_known(rules, table):
            fault = Phrase("advice", step=rules.report(move), outcome=Phrase("no luck could save"))
        if better.move == STOCK:
            instead = Phrase("better to leave and turn", leave=[ends(move)[0]])
        else:
            instead = Phrase("better to play", moved=ends(better.move)[0])
        advice = Phrase("advice", step=instead, outcome=Phrase("then it can be won"))
        return Comparison((move,), better.plan, advice, fault=fault)

    def _was_clearly_worse(self, table: Table, move: Move, better: Move) -> bool:
        # In the shuffles, a solver that sees every card makes up for a missed run. No player can.
        if move == STOCK and (place := self._place(table, better)) is not None:
            then = position_of(self.rules, table).after(place)
            if then.playable() or then.turned_up():
                return True
        case = self.rules, table, move, (better,), self._glance
        return threw_away_a_chance(*case) or is_clear_error(*case)

    def _place(self, table: Table, move: Move) -> int | None:
        return None if move == STOCK else self.rules.find(table, ends(move)[0])[0]
