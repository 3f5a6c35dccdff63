"""Exact search for Monte Carlo and Thirteens, over whole rounds."""

from collections.abc import Sequence

from app.engine.cards import Card
from app.engine.grid import Grid
from app.engine.moves import STOCK, Move, pair
from app.engine.rules import AnyRules
from app.solver.answers import OutOfBudget
from app.solver.packed import (
    GAP,
    Packing,
    Removal,
    encode,
    greedy_round,
    packing,
    removals_between,
    rounds,
)

# A round on a winning line: the position, what could be removed there, and the next position.
Round = tuple[bytes, list[Removal], bytes]


class Search:
    """Depth first, largest rounds first. Questions put to one search share its dead positions."""

    def __init__(self, packing: Packing, budget: float) -> None:
        self.packing = packing
        self.budget = budget  # positions that it may still look at
        self._dead: set[bytes] = set()

    def win(self, ranks: bytes) -> list[Round] | None:
        """The rounds of a win from a position with no gaps, the last round first."""
        if not ranks:
            return []
        self.budget -= 1
        if self.budget < 0:
            raise OutOfBudget
        dead = self._dead
        if removals := self.packing.removals(ranks):
            # Taking everything often wins, and costs far less than listing the rounds.
            after = greedy_round(ranks, removals)
            line = None if after in dead else self.win(after)
            if line is None and len(removals) > 1 and not self.packing.is_locked(ranks):
                for after in sorted(rounds(ranks, removals)[1:], key=len):
                    if after not in dead and (line := self.win(after)) is not None:
                        break
            if line is not None:
                line.append((ranks, removals, after))
                return line
        dead.add(ranks)
        return None


def move_for(cards: Sequence[Card], removal: Removal) -> Move:
    _, a, b = removal
    return cards[a] if a == b else pair(cards[a], cards[b])


def winning_moves(rules: AnyRules, state: Grid, budget: float) -> list[Move] | None:
    search = Search(packing(rules), budget)
    cards = [*state.cells, *state.stock]
    ranks = encode(cards).rstrip(GAP)
    if GAP not in ranks:
        line = search.win(ranks)
    else:
        removals = search.packing.removals(ranks)
        for after in sorted(rounds(ranks, removals), key=len):
            if (line := search.win(after)) is not None:
                line.append((ranks, removals, after))
                break
    if line is None:
        return None
    moves = []
    for before, removals, after in reversed(line):
        for removal in removals_between(before, removals, after):
            moves.append(move_for(cards, removal))
            cards[removal[1]] = cards[removal[2]] = ""
        left = list(filter(None, cards))
        # With the gaps at the very end, consolidating would change nothing and be refused.
        if cards[: len(left)] != left:
            moves.append(STOCK)
        cards = left
    return moves
