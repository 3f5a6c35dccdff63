"""Exact advice when nothing is hidden; otherwise the first pair that is worth trying."""

from typing import Any

from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.solver.answers import Hint
from app.solver.plain import PlainAdviser

_POSITIONS_A_HINT = 200_000


class PairingAdviser(PlainAdviser[Solitaire]):
    def advise(self, imagined: Any) -> Hint:
        rules = self.rules
        view, first = rules.view(imagined), self.worth_trying(imagined)[0]
        # A search would take the made-up stock for the real one.
        verdict, moves = (
            ("unknown", ()) if any(view.unseen) else self.solve(imagined, _POSITIONS_A_HINT)
        )
        move = moves[0] if moves else first
        step = rules.instruction(move)
        if verdict == "unwinnable":
            return Hint((move,), Phrase("hopeless", step=step))
        if verdict == "unknown" or move == STOCK:
            return Hint((move,), step)
        after = rules.view(rules.apply(imagined, move)).piles
        freed = [new[-1] for old, new in zip(view.piles, after, strict=False) if new and new != old]
        if freed:
            return Hint((move,), Phrase("take and free", take=(move,), freed=freed[:1]))
        return Hint((move,), Phrase("take and win", take=(move,)))

    def is_clear_error(self, table: Any, move: Move) -> bool:
        return not any(table.unseen)


class NestorAdviser(PairingAdviser):
    """Nestor is small enough to search to the end, and its daily deals depend on that."""

    budget = float("inf")

    def worth_trying(self, table: Any) -> list[Move]:
        moves = self.rules.moves(table)
        buried = {card[0] for pile in table.piles for card in pile[:-1]}
        return [move for move in moves if move[0] not in buried][:1] or moves
