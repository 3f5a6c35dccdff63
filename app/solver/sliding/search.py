"""Exact search for Monte Carlo and Thirteens, over whole rounds."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from app.engine.cards import Card
from app.engine.grid import GAP, Grid
from app.engine.moves import STOCK, Move, pair
from app.engine.rules import AnyRules
from app.solver.answers import OutOfBudget
from app.solver.sliding.packed import GAP_BYTE, Packing, Removal, encode, packing
from app.solver.sliding.rounds import greedy_round, overlapping_sets, plainest, rounds

# A round on a winning line: the position, the removals to take in order (passing over any that
# has lost a card), and the next position.
Round = tuple[bytes, list[Removal], bytes]
# A position with a choice: its turn, a tie-break, the position, its removals, and the rounds not
# yet tried there (None until they are needed).
_Fork = tuple[int, int, bytes, list[Removal], Iterator[list[Removal]] | None]

# How far a fork's turn is put off by each earlier fork of its size, and by each try at it.
_DELAY = 100


class Search:
    """Plays greedily until stuck, then again from a fork that was passed, until none is left.

    Forks with each number of cards left take turns. Going back to the latest one, as a
    depth-first search does, would spend most of the time below a single early mistake.
    Questions put to one search share its dead positions.
    """

    def __init__(self, packing: Packing, budget: float) -> None:
        self.packing = packing
        self.budget = budget  # positions that it may still look at
        self._dead: set[bytes] = set()

    def win(self, ranks: bytes) -> list[Round] | None:
        """The rounds of a win from a position with no gaps, the last round first."""
        start, dead, removals_in = ranks, self._dead, self.packing.removals
        reached: dict[bytes, Round] = {}
        forks: list[_Fork] = []
        turns = list(range(len(start) + 1))  # by size; at first the endgame is the soonest
        while ranks:
            self.budget -= 1
            if self.budget < 0:
                raise OutOfBudget
            removals = removals_in(ranks)
            if len(removals) > 1:
                size = len(ranks)
                turns[size] += _DELAY
                heappush(forks, (turns[size], -len(reached), ranks, removals, None))
            after = greedy_round(ranks, removals) if removals else ranks
            if removals and after not in reached and after not in dead:
                reached[after] = ranks, removals, after
            elif other := self._new_round(forks, reached):
                after = other[2]
                reached[after] = other
            else:
                dead.update(reached, [start])
                return None
            ranks = after
        line = []
        while ranks != start:
            line.append(step := reached[ranks])
            ranks = step[0]
        return line

    def _new_round(self, forks: list[_Fork], reached: dict[bytes, Round]) -> Round | None:
        """A round to a position not yet seen, from the fork whose turn it is."""
        while forks:
            turn, order, ranks, removals, untried = heappop(forks)
            if untried is None:
                if self.packing.is_locked(ranks):
                    continue
                untried = overlapping_sets(removals)
            for taken in untried:
                after = greedy_round(ranks, taken)
                if after not in reached and after not in self._dead:
                    heappush(forks, (turn + _DELAY, order, ranks, removals, untried))
                    return ranks, taken, after
        return None


def move_for(cards: Sequence[Card], removal: Removal) -> Move:
    _, a, b = removal
    return cards[a] if a == b else pair(cards[a], cards[b])


def winning_moves(rules: AnyRules, state: Grid, budget: float) -> list[Move] | None:
    search = Search(packing(rules), budget)
    cards = [*state.cells, *state.stock]
    ranks = encode(cards).rstrip(GAP_BYTE)
    if GAP_BYTE not in ranks:
        line = search.win(ranks)
    else:
        # Closing the gaps moves cards whatever is taken, so every round has to be tried.
        options = rounds(ranks, search.packing.removals(ranks))
        for after in sorted(dict(options), key=len):
            if (line := search.win(after)) is not None:
                line.append((ranks, plainest(options, after), after))
                break
    return None if line is None else _moves_along(line, cards)


def _moves_along(line: list[Round], cards: list[Card]) -> list[Move]:
    moves = []
    for _, removals, after in reversed(line):
        for removal in removals:
            _, a, b = removal
            if cards[a] and cards[b]:
                moves.append(move_for(cards, removal))
                cards[a] = cards[b] = GAP
        # With the gaps at the very end, consolidating would change nothing and be refused.
        if cards.index(GAP) < len(after):
            moves.append(STOCK)
        cards = list(filter(None, cards))
    return moves
