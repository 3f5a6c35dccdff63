"""The adviser for Spider."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from app.engine.games.spider import Spider
from app.engine.moves import Move
from app.engine.table import Table
from app.solver.adviser import Adviser, Grading
from app.solver.answers import Finding, Hint, OutOfBudget
from app.solver.spider.beam import Beam
from app.solver.spider.hints import advise
from app.solver.spider.search import Search


def narrow_searches(rules: Spider, deal: int, first_width: int) -> Iterator[bool]:
    """Whether each of an endless series of searches wins. Each is a little wider than the last."""
    table = rules.deal(deal)
    for width in count(first_width, 1 + first_width // 10):
        yield Beam(width).win(table) is not None


class SpiderAdviser(Adviser[Spider]):
    budget = 100_000
    grading = Grading(partial(narrow_searches, first_width=4), games=6, limits=(2, 5))

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        return Search(table, budget).winning_moves()

    def examine(self, table: Table, budget: float) -> Finding:
        search = Search(table, budget)
        try:
            is_lost = search.winning_moves() is None
        except OutOfBudget:
            return Finding("unknown", search.spent)
        return Finding("unwinnable" if is_lost else "winnable", search.spent)

    def advise(self, imagined: Table) -> Hint:
        return advise(self.rules, self.rules.view(imagined))


class SpiderTwoAdviser(SpiderAdviser):
    grading = Grading(partial(narrow_searches, first_width=10), games=6, limits=(2, 5))


class SpiderFourAdviser(SpiderAdviser):
    grading = Grading(partial(narrow_searches, first_width=100), games=6, limits=(1, 3))
