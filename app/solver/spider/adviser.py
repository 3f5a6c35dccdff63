"""The adviser for Spider."""

from collections.abc import Iterator

from app.engine.games.spider import Spider
from app.engine.moves import Move
from app.engine.table import Table
from app.solver.adviser import Adviser, Grading
from app.solver.answers import Finding, Hint, OutOfBudget
from app.solver.spider.beam import Beam
from app.solver.spider.casual import casual_games
from app.solver.spider.hints import advise
from app.solver.spider.search import Search

_MOST_FOR_A_REVIEW = 50_000  # positions. A loss that takes more to prove mostly takes far more.


def _graded_by(*widths: int, limits: tuple[int, int]) -> Grading:
    """Grades a deal by how many searches of these widths win it: an easy one needs little width.

    They see every card: with more than one suit, a quick player who doesn't almost never wins.
    """

    def searches(rules: Spider, deal: int) -> Iterator[object]:
        table = rules.deal(deal)
        return (Beam(width).win(table) for width in widths)

    return Grading(searches, len(widths), limits)


class SpiderAdviser(Adviser[Spider]):
    budget = 100_000
    # Levels and daily deals depend on these numbers, here and below.
    grading = Grading(casual_games, games=20, limits=(8, 16))
    daily_width = 16
    # One number has the same ranks in all three Spiders, so each takes its own third of a day's.
    daily_third = 1

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        return Search(table, budget).winning_moves()

    def examine(self, table: Table, budget: float) -> Finding:
        search = Search(table, min(budget, _MOST_FOR_A_REVIEW))
        try:
            is_lost = search.winning_moves() is None
        except OutOfBudget:
            return Finding("unknown", search.spent)
        return Finding("unwinnable" if is_lost else "winnable", search.spent)

    def advise(self, imagined: Table) -> Hint:
        return advise(self.rules, self.rules.view(imagined))

    def promises(self, deal: int) -> bool:
        is_its_own = deal % 100 % 3 == self.daily_third
        return is_its_own and Beam(self.daily_width).win(self.rules.deal(deal)) is not None


class SpiderTwoAdviser(SpiderAdviser):
    grading = _graded_by(70, 52, 40, 30, 23, 17, 13, 10, limits=(2, 6))
    daily_width = 40
    daily_third = 2


class SpiderFourAdviser(SpiderAdviser):
    grading = _graded_by(540, 320, 190, 115, 70, limits=(1, 3))._replace(budget=30_000)
    daily_width = 320
    daily_third = 0
