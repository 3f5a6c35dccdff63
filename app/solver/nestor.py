"""The adviser for Nestor, which is small enough to search to the end."""

from itertools import combinations
from math import inf

from app.engine.games.nestor import Nestor
from app.engine.moves import Move, removal
from app.engine.table import Cards, Table
from app.solver.adviser import Adviser
from app.solver.answers import OutOfBudget


class NestorAdviser(Adviser[Nestor]):
    budget = inf

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        """A depth-first search of the bare piles."""
        seen: set[tuple[Cards, ...]] = set()

        def win(piles: tuple[Cards, ...]) -> list[Move] | None:
            seen.add(piles)
            if len(seen) > budget:
                raise OutOfBudget
            free = [cards[-1] for cards in piles if cards]
            pairs = [two for two in combinations(free, 2) if two[0][0] == two[1][0]]
            buried = {card[0] for cards in piles for card in cards[:-1]}
            # With no card of its rank still buried, a pair has nothing to wait for.
            for pair in [two for two in pairs if two[0][0] not in buried][:1] or pairs:
                after = tuple([it[:-1] if it and it[-1] in pair else it for it in piles])
                if after not in seen and (rest := win(after)) is not None:
                    return [removal(*pair), *rest]
            return None if free else []

        return win(table.piles)

    def promises(self, deal: int) -> bool:
        return self.solve(self.rules.deal(deal)).verdict == "winnable"
