"""The adviser for a game that has none of its own. It knows the game only through its rules."""

from typing import Any, ClassVar

from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.solver.adviser import Adviser, R
from app.solver.answers import Hint, OutOfBudget

_LONGEST_LINE = 1000  # a win that takes longer is of no use to a player


class PlainAdviser(Adviser[R]):
    budget: ClassVar[float] = 50_000

    def winning_moves(self, table: Any, budget: float) -> list[Move] | None:
        """Depth first, with a stack of its own: where cards come back, lines are long."""
        rules, seen, is_exhaustive = self.rules, set(), True
        line: list[Move] = []
        pending = [(0, "", table)]  # the line's length before the move, and the position before it
        while pending:
            depth, move, table = pending.pop()
            if move:
                table = rules.apply(table, move)
                line[depth:] = [move]
            if table in seen:
                continue
            seen.add(table)
            if len(seen) > budget:
                raise OutOfBudget
            moves = self.worth_trying(table)
            if not (moves or rules.cards_left(table)):
                return line
            if len(line) < _LONGEST_LINE:
                pending += [(len(line), move, table) for move in reversed(moves)]
            else:
                is_exhaustive = False
        if not is_exhaustive:
            raise OutOfBudget
        return None

    def worth_trying(self, table: Any) -> list[Move]:
        moves = self.rules.legal_moves(table)
        return moves if self.rules.takes_skill else moves[:1]

    def advise(self, imagined: Any) -> Hint:
        return Hint((self.worth_trying(imagined)[0],), Phrase("try this"))

    def is_clear_error(self, table: Any, move: Move) -> bool:
        return False
