"""Exact search for Monte Carlo and Thirteens, over whole rounds."""

from collections import deque
from heapq import heappop, heappush

from app.engine.cards import PACK
from app.solver.answers import OutOfBudget
from app.solver.sliding.packed import Packing, Removal
from app.solver.sliding.rounds import greedy_round, needed_sets
from app.solver.sliding.sweep import Sweep

# A round on a winning line: the position, the removals to take in order (passing over any that
# has lost a card), and the next position. A single removal may stand bare: a search tries so many
# that wrapping each would keep the garbage collector busy.
Round = tuple[bytes, list[Removal] | Removal, bytes]
# A position and its turn: a fork with its removals, or (with None) one that is yet to be played.
_Waiting = tuple[int, bytes, list[Removal] | None]
# Positions whose overlapping sets are yet to be tried, each with its removals. Thousands may wait,
# so those are in a tuple: the garbage collector soon stops looking at one, as it never does a list.
_Crowded = deque[tuple[bytes, tuple[Removal, ...]]]

# Greedy play finds most wins soonest. Past this many positions, it mostly repeats single removals.
_GREEDY_UNTIL = 400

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


class Search:
    """Plays greedily until stuck, then again from a fork that was passed.

    Forks with each number of cards left take turns. Going back to the latest one, as a
    depth-first search does, would spend most of the time below a single early mistake.
    A long search goes on one removal at a time, which costs less for each position.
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
        crowded: _Crowded = deque()
        turns, unlocked, dead = _FIRST_TURNS[:], 0, len(seen)
        while waiting and len(seen) - dead < _GREEDY_UNTIL:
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
                        seen[after] = ranks, removal, after
                        if chosen is None:
                            chosen = after
                        else:
                            heappush(waiting, (turn := turn + _A_TRY, after, None))
                if len(removals) > 2:  # taking both of two is the greedy round
                    crowded.append((ranks, tuple(removals)))
            if chosen is not None and self._wins_greedily(chosen, waiting, turns):
                return True
        return self._wins_step_by_step(start, waiting, crowded, dead)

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

    def _wins_step_by_step(
        self, start: bytes, waiting: list[_Waiting], crowded: _Crowded, dead: int
    ) -> bool:
        """Tries all that greedy play has left, from the latest position of each size in turn."""
        seen, find, is_locked = self._seen, self.packing.removals, self.packing.is_locked
        by_size: list[list[bytes]] = [[] for _ in range(len(start) + 1)]
        for _, ranks, _ in sorted(waiting):
            by_size[len(ranks)].append(ranks)
        unlocked, sweep_at = 0, _SWEEP_AT
        while (stacks := [*filter(None, by_size)]) or crowded:
            for stack in stacks:
                chosen: bytes | None = stack.pop()
                while chosen:
                    self.budget -= 1
                    if self.budget < 0:
                        raise OutOfBudget
                    ranks, removals, chosen = chosen, find(chosen), None
                    if len(removals) > 1:
                        is_due = unlocked < _LOCKS_RARE or not unlocked % _LOCKS_SAMPLED
                        if is_due and is_locked(ranks):
                            unlocked = 0
                            break
                        unlocked += 1
                        removals.sort(reverse=True)
                        crowded.append((ranks, tuple(removals)))
                    # As at a fork. One method for both would slow the solver by 2 to 3%.
                    for removal in removals:
                        _, a, b = removal
                        if (after := ranks[:a] + ranks[a + 1 : b] + ranks[b + 1 :]) not in seen:
                            seen[after] = ranks, removal, after
                            if chosen is None:
                                chosen = after
                            else:
                                by_size[len(after)].append(after)
                if chosen == b"":
                    return True
            while len(crowded) > (_PUT_OFF if stacks else 0):
                self._add_overlapping_sets(*crowded.popleft(), by_size)
            if (met := len(seen) - dead) >= sweep_at:
                sweep_at = 2 * met
                if self._sweep_proves_lost(start, met * _TABLES_A_POSITION):
                    break
        return False

    def _add_overlapping_sets(
        self, ranks: bytes, removals: tuple[Removal, ...], by_size: list[list[bytes]]
    ) -> None:
        for taken in needed_sets(removals):
            if (after := greedy_round(ranks, taken)) not in self._seen:
                self._seen[after] = ranks, taken, after
                by_size[len(after)].append(after)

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
