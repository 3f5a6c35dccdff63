"""The adviser for a game that has none of its own. It knows the game only through its rules."""

from typing import Any, ClassVar

from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.solver.adviser import Adviser, R
from app.solver.answers import Hint, OutOfBudget

_LONGEST_LINE = 1000  # a win that takes longer is of no use to a player


class PlainAdviser(Adviser[R]):
    budget: ClassVar[float] = 50_000

    def winning_moves(self, state: Any, budget: float) -> list[Move] | None:
        """Depth first, with a stack of its own: where cards come back, lines are long."""
        rules, seen, is_exhaustive = self.rules, set(), True
        line: list[Move] = []
        pending = [(0, "", state)]  # the line's length before the move, and the position before it
        while pending:
            depth, move, state = pending.pop()
            if move:
                state = rules.apply(state, move)
                line[depth:] = [move]
            if state in seen:
                continue
            seen.add(state)
            if len(seen) > budget:
                raise OutOfBudget
            moves = rules.worth_trying(state)
            if not (moves or rules.cards_left(state)):
                return line
            if len(line) < _LONGEST_LINE:
                pending += [(len(line), move, state) for move in reversed(moves)]
            else:
                is_exhaustive = False
        if not is_exhaustive:
            raise OutOfBudget
        return None

    def advise(self, imagined: Any) -> Hint:
        return Hint(self.rules.worth_trying(imagined)[0], Phrase("try this"))

    def is_clear_error(self, state: Any, move: Move) -> bool:
        return False
