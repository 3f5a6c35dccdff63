"""The adviser for Klondike."""

from itertools import islice

from app.engine.games.klondike import Klondike
from app.engine.moves import Move
from app.engine.table import Table
from app.solver.adviser import Adviser, Grading
from app.solver.answers import Finding, Hint
from app.solver.klondike.coach.casual import casual_games
from app.solver.klondike.coach.hints import advise
from app.solver.klondike.exact.verdicts import examine, winning_moves

_TRIES = 3  # daily deals depend on this number


class KlondikeAdviser(Adviser[Klondike]):
    budget = 800_000  # what fits in memory, with room to spare
    grading = Grading(casual_games, games=20, limits=(4, 16), budget=4000)

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        return winning_moves(self.rules, table, budget)

    def examine(self, table: Table, budget: float) -> Finding:
        return examine(self.rules, table, budget)

    def advise(self, imagined: Table) -> Hint:
        return advise(self.rules, imagined)

    def promises(self, deal: int) -> bool:
        return any(islice(casual_games(self.rules, deal), _TRIES))


class KlondikeThreeAdviser(KlondikeAdviser):
    grading = KlondikeAdviser.grading._replace(limits=(3, 8))
