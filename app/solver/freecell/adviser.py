"""The adviser for FreeCell. Nothing is hidden, so its coach follows a win that it has found."""

from collections.abc import Sequence

from app.engine.games.freecell import FreeCell
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Grading
from app.solver.answers import Hint
from app.solver.freecell import coach, hindsight
from app.solver.freecell.casual import casual_games
from app.solver.freecell.position import pack, spelled
from app.solver.freecell.reasons import purpose
from app.solver.freecell.search import winning_line
from app.solver.freecell.shorten import shortened


class FreeCellAdviser(Adviser[FreeCell]):
    budget = coach.BUDGET
    grading = Grading(casual_games, games=12, limits=(1, 4), budget=20_000)

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        start = pack(table)
        line = winning_line(start, budget)
        return None if line is None else spelled(table, shortened(start, line))

    def advise(self, imagined: Table) -> Hint:
        verdict, line = coach.plan(pack(imagined))
        if not (moves := spelled(imagined, line)):
            return Hint((self.rules.moves(imagined)[0],), Phrase("lost for good"))
        step = self.rules.instruction(moves[0])
        if verdict != "winnable":
            code = "hopeless" if verdict == "unwinnable" else "no win in sight"
            return Hint((moves[0],), Phrase(code, step=step))
        return Hint((moves[0],), Phrase("advice", step=step, outcome=purpose(imagined, moves)))

    def compare(
        self,
        table: Table,
        played: Sequence[Move],
        better: tuple[Move, ...],
        win: Sequence[Move],
        effort: float,
    ) -> Comparison:
        return hindsight.compared(table, played[0], better, win, effort)
