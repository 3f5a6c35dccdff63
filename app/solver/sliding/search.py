"""Exact search for Monte Carlo and Thirteens, over whole rounds."""

from collections import deque
from collections.abc import Sequence
from heapq import heappop, heappush

from app.engine.cards import PACK, Card
from app.engine.grid import GAP, Grid
from app.engine.moves import STOCK, Move, pair
from app.engine.rules import AnyRules
from app.solver.answers import OutOfBudget
from app.solver.sliding.packed import GAP_BYTE, Packing, Removal, encode, packing
from app.solver.sliding.rounds import greedy_round, needed_sets, plainest, rounds
from app.solver.sliding.sweep import Sweep

# A round on a winning line: the position, the removals to take in order (passing over any that
# has lost a card), and the next position.
Round = tuple[bytes, Sequence[Removal], bytes]
# A position and its turn: a fork with its removals, or (with None) one that is yet to be played.
_Waiting = tuple[int, bytes, list[Removal] | None]

# How far a fork's turn is put off by each card left, by each earlier fork of its size, and by each
# try at it.
_A_CARD = 3
_A_FORK = 8
_A_TRY = 400
_FIRST_TURNS = [_A_CARD * size for size in range(len(PACK) + 1)]

# Few wins need an overlapping set, so those of the latest so many forks are left untried.
_PUT_OFF = 4000

# After this many forks in a row with no lock, only one in so many is tested. A lock that is missed
# costs only time.
_LOCKS_RARE = 8
_LOCKS_SAMPLED = 16

# A search that has met this many positions gives the sweep a go, and again at each doubling.
_SWEEP_AT = 4096
_TABLES_A_POSITION = 2

# Cards by number, a gap being 0: their ranks, and the move that takes any two.
_NUMBERS = {card: number for number, card in enumerate((GAP, *PACK))}
_RANKS = encode(_NUMBERS).ljust(256)
_MOVES = [[a and b and (a if a == b else pair(a, b)) for b in _NUMBERS] for a in _NUMBERS]


class Search:
    """Plays greedily until stuck, then again from a fork that was passed, until none is left.

    Forks with each number of cards left take turns. Going back to the latest one, as a
    depth-first search does, would spend most of the time below a single early mistake.
    Questions put to one search share its dead positions.
    """

    def __init__(self, packing: Packing, budget: float) -> None:
        self.packing = packing
        self.budget = budget  # positions that it may still look at; a sweep's table counts as one
        # How each position was reached. Between questions, it holds only dead ones.
        self._seen: dict[bytes, Round] = {}
        self._sweep: Sweep | None = None

    def win(self, ranks: bytes) -> list[Round] | None:
        """The rounds of a win from a position with no gaps, the last round first."""
        seen, dead = self._seen, len(self._seen)
        try:
            if not self._reaches_a_win(ranks):
                seen[ranks] = ranks, [], ranks
                dead = len(seen)
                return None
            line, after = [], b""
            while after != ranks:
                line.append(step := seen[after])
                after = step[0]
            return line
        finally:
            if not dead:
                seen.clear()  # quicker than one at a time
            for _ in range(len(seen) - dead):
                seen.popitem()

    def _reaches_a_win(self, start: bytes) -> bool:
        seen, is_locked = self._seen, self.packing.is_locked
        waiting: list[_Waiting] = [(0, start, None)]
        crowded: deque[tuple[bytes, list[Removal]]] = deque()
        turns, unlocked, sweep_at, dead = _FIRST_TURNS[:], 0, _SWEEP_AT, len(seen)
        while waiting:
            turn, ranks, removals = heappop(waiting)
            chosen = None
            if not removals:
                chosen = ranks
            elif (unlocked < _LOCKS_RARE or not unlocked % _LOCKS_SAMPLED) and is_locked(ranks):
                unlocked = 0
            else:
                unlocked += 1
                for removal in sorted(removals, reverse=True):
                    _, a, b = removal
                    if (after := ranks[:a] + ranks[a + 1 : b] + ranks[b + 1 :]) not in seen:
                        seen[after] = ranks, (removal,), after
                        if chosen is None:
                            chosen = after
                        else:
                            heappush(waiting, (turn := turn + _A_TRY, after, None))
                if len(removals) > 2:  # taking both of two is the greedy round
                    crowded.append((ranks, removals))
            if chosen is not None and self._wins_greedily(chosen, waiting, turns):
                return True
            while crowded and (not waiting or len(crowded) > _PUT_OFF):
                self._queue_overlapping_sets(*crowded.popleft(), waiting)
            if (met := len(seen) - dead) >= sweep_at:
                sweep_at = 2 * met
                if self._sweep_proves_lost(start, met * _TABLES_A_POSITION):
                    break
        return False

    def _wins_greedily(self, ranks: bytes, waiting: list[_Waiting], turns: list[int]) -> bool:
        """It stops when stuck, or somewhere already seen. The forks that it passes are queued."""
        seen, packing = self._seen, self.packing
        while ranks:
            self.budget -= 1
            if self.budget < 0:
                raise OutOfBudget
            if not (removals := packing.removals(ranks)):
                return False
            if len(removals) > 1:
                size = len(ranks)
                turn = turns[size] = turns[size] + _A_FORK
                heappush(waiting, (turn, ranks, removals))
                after = greedy_round(ranks, removals)
            else:
                _, a, b = removals[0]
                after = ranks[:a] + ranks[a + 1 : b] + ranks[b + 1 :]
            if after in seen:
                return False
            seen[after] = ranks, removals, after
            ranks = after
        return True

    def _queue_overlapping_sets(
        self, ranks: bytes, removals: list[Removal], waiting: list[_Waiting]
    ) -> None:
        for taken in needed_sets(tuple(removals)):
            if (after := greedy_round(ranks, taken)) not in self._seen:
                self._seen[after] = ranks, taken, after
                heappush(waiting, (0, after, None))

    def _sweep_proves_lost(self, ranks: bytes, tables: float) -> bool:
        sweep = self._sweep = self._sweep or Sweep(self.packing)
        # A sweep finds no line, so most of the budget is kept for that.
        allowed = sweep.sets.budget = int(min(tables, self.budget / 4))
        try:
            return not sweep.can_win(ranks)
        except OutOfBudget:
            return False
        finally:
            self.budget -= allowed - sweep.sets.budget


def move_for(cards: Sequence[Card], removal: Removal) -> Move:
    _, a, b = removal
    return cards[a] if a == b else pair(cards[a], cards[b])


def winning_moves(rules: AnyRules, state: Grid, budget: float) -> list[Move] | None:
    search = Search(packing(rules), budget)
    cards = bytes(map(_NUMBERS.__getitem__, state.cells + state.stock))
    ranks = cards.translate(_RANKS).rstrip(GAP_BYTE)
    if GAP_BYTE not in ranks:
        line = search.win(ranks)
    else:
        # Closing the gaps moves cards whatever is taken, so every round has to be tried.
        options = rounds(ranks, search.packing.removals(ranks))
        for after in sorted(dict(options), key=len):
            if (line := search.win(after)) is not None:
                line.append((ranks, plainest(options, after), after))
                break
    return None if line is None else _moves_along(line, bytearray(cards))


def _moves_along(line: list[Round], cards: bytearray) -> list[Move]:
    moves = []
    for _, removals, after in reversed(line):
        for _, a, b in removals:
            if move := _MOVES[cards[a]][cards[b]]:
                moves.append(move)
                cards[a] = cards[b] = 0
        # With the gaps at the very end, consolidating would change nothing and be refused.
        if cards.find(0) < len(after):
            moves.append(STOCK)
        cards = cards.replace(GAP_BYTE, b"")
    return moves
