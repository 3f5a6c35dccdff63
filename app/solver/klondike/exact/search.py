"""Searching a table for a win."""

from operator import itemgetter

from app.solver.answers import Verdict
from app.solver.klondike.exact.bits import ALL, CARDS
from app.solver.klondike.exact.options import options, settled
from app.solver.klondike.exact.outline import Outline
from app.solver.klondike.exact.setup import Position, Setup

_PROMISE = itemgetter(0)


class Search:
    """It follows the most promising moves until stuck, then takes up an option that it passed,
    early and late ones in turn: so no single bad start can use up the budget."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.win: Position | None = None
        self.spent = 0  # positions
        self._met: dict[int, int] = {}  # each position, and the cards of the talon tried from it
        self._passed: list[list[Position]] = [[setup.start], *([] for _ in CARDS)]

    @property
    def verdict(self) -> Verdict:
        return "winnable" if self.win else "unknown" if any(self._passed) else "unwinnable"

    def go_on(self, budget: float, outline: Outline | None = None) -> None:
        """Until there is a verdict, or it and the outline have spent that much in all."""
        while self.verdict == "unknown":
            for waiting in filter(None, self._passed):
                if unfinished := self._follow(waiting.pop(), budget, outline):
                    waiting.append(unfinished)
                if unfinished or self.win:
                    return

    def _follow(
        self, position: Position, budget: float, outline: Outline | None
    ) -> Position | None:
        """Returns where it had got to, if the budget ran out."""
        setup, met = self.setup, self._met
        while True:
            position = settled(setup, position)
            fresh, home, room, tops, reach, card, before = position
            if home == ALL:
                self.win = position
                return None
            if self.spent + (outline.spent if outline else 0) >= budget:
                return position
            if outline and not outline.may_clear(fresh & ~setup.talon, tops):
                return None
            if (tried := met.get(key := home << len(CARDS) | fresh)) is None:
                met[key] = reach
            elif reach & ~tried:
                met[key] = reach | tried
                position = fresh, home, room, tops, reach & ~tried, card, before
            else:
                return None
            found = options(setup, position)
            self.spent += 1 + len(found)
            if not found:
                return None
            found.sort(key=_PROMISE)
            position = found.pop()[1]
            self._passed[fresh.bit_count()] += [option for _, option in found]
