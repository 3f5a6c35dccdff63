"""The adviser for any other game. It knows the game only through its rules."""

from typing import Any

from app.engine.cards import name
from app.engine.moves import Move
from app.solver.adviser import HOPELESS, Adviser, those
from app.solver.answers import Hint, OutOfBudget

_POSITIONS_A_HINT = 200_000


class PlainAdviser(Adviser):
    def winning_moves(self, state: Any, budget: float) -> list[Move] | None:
        rules, seen = self.rules, set()

        def win(state: Any) -> list[Move] | None:
            seen.add(state)
            if len(seen) > budget:
                raise OutOfBudget
            moves = rules.worth_trying(state)
            for move in moves:
                after = rules.apply(state, move)
                if after not in seen and (line := win(after)) is not None:
                    return [move, *line]
            return None if moves or rules.cards_left(state) else []

        return win(state)

    def hint(self, state: Any) -> Hint:
        rules = self.rules
        view, first = rules.view(state), rules.worth_trying(state)[0]
        # A search would look at the stock.
        verdict, moves = ("unknown", ()) if view.unseen else self.solve(state, _POSITIONS_A_HINT)
        if verdict != "winnable":
            return Hint(first, HOPELESS if verdict == "unwinnable" else f"Take {those(first)}.")
        after = rules.view(rules.apply(state, moves[0])).piles
        freed = [new[-1] for old, new in zip(view.piles, after, strict=True) if new and new != old]
        gain = f"that frees the {name(freed[0])}, and " if freed else ""
        return Hint(moves[0], f"Take {those(moves[0])}: {gain}the board can still be cleared.")

    def is_clear_error(self, state: Any, move: Move) -> bool:
        return not self.rules.view(state).unseen
