"""The adviser for La Belle Lucie. Its coach gets the most cards home before each redeal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from app.engine.cards import PACK
from app.engine.games.la_belle_lucie import LaBelleLucie
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Grading, Round
from app.solver.answers import Hint, Verdict
from app.solver.general.chances import Trial
from app.solver.lucie import hindsight
from app.solver.lucie.casual import casual_games
from app.solver.lucie.foresight import Future, Redeal
from app.solver.lucie.lines import Errand, errands
from app.solver.lucie.packed import ALL, cards_home, pack
from app.solver.lucie.search import Meter, most_home


class LucieAdviser(Adviser[LaBelleLucie]):
    budget = 500_000
    grading = Grading(casual_games, games=100, limits=(15, 50))

    def __init__(self, rules: LaBelleLucie) -> None:
        super().__init__(rules)
        # By deal. A review solves every position of a game, and they lead to the same redeals.
        self._lost: defaultdict[int, set[Redeal]] = defaultdict(set)

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        future = Future(table)
        route = future.any_win(Meter(budget), self._lost[table.deal])
        return future.moves(route) if route else None

    def advise(self, imagined: Table) -> Hint:
        fans = pack(imagined)
        home = most_home(fans)
        if errand := next(errands(fans, home), None):
            move, outcome = errand.moves[0], _outcome(imagined, errand, home.bit_count())
        elif imagined.redeals:
            move, outcome = STOCK, Phrase("fans are spent")
        else:
            move = self.rules.moves(imagined)[0]
            return Hint((move,), Phrase("hopeless", step=self.rules.instruction(move)))
        return Hint((move,), Phrase("advice", step=self.rules.instruction(move), outcome=outcome))

    def promises(self, deal: int) -> bool:
        return Future(self.rules.deal(deal)).coach_route()[-1] == ALL

    def opening(self, table: Table, line: Iterable[Move]) -> tuple[Move, ...]:
        """A whole round, as it is the cards at home that decide a redeal. Of the last, one move."""
        rest = iter(line)
        first = next(rest)
        if first == STOCK or hindsight.most(table) == len(PACK):
            return (first,)
        return (first, *takewhile(STOCK.__ne__, rest), *([STOCK] if table.redeals else []))

    def compare(
        self,
        table: Table,
        played: Sequence[Move],
        better: tuple[Move, ...],
        win: Sequence[Move],
        effort: float,
    ) -> Comparison:
        if hindsight.left_cards_behind(table, played[0], better):
            return hindsight.slip(table, played[0], better[0])
        return hindsight.other_round(table, played[0], better)

    def looked_worse(
        self, table: Table, move: Move, better: tuple[Move, ...], tried: Trial
    ) -> bool | None:
        return hindsight.left_cards_behind(table, move, better)

    def luck_can_save(self, table: Table, move: Move, effort: float) -> bool | None:
        return True  # a redeal may put the cards in any order

    def luck(
        self, table: Table, played: Sequence[Move], win: Sequence[Move], effort: float
    ) -> Phrase | None:
        # The last chance may have hung on a redeal, when an earlier one was in plain view.
        if self.promises(table.deal):
            return Phrase("needed no luck")
        if hindsight.home_at_redeal(table, win) < hindsight.most(table):
            return Phrase("had to redeal early")
        return Phrase("other cards had to go home") if STOCK in win else None

    def outcome(self, imagined: Table, effort: float) -> Verdict:
        """The coach's result. Most of the solver's wins take knowing what a redeal will bring."""
        return "winnable" if Future(imagined).coach_route()[-1] == ALL else "unwinnable"

    def rounds(self, tables: Sequence[Table], moves: Sequence[Move]) -> tuple[Round, ...]:
        return hindsight.rounds(tables, moves)


def _outcome(table: Table, errand: Errand, most: int) -> Phrase:
    if len(errand.moves) > 1:
        is_next = len(errand.moves) == 2
        return Phrase("frees to go home" if is_next else "helps to free", aim=errand.aim)
    more = most - cards_home(table) - 1
    if most == len(PACK):
        return Phrase("wins from there" if more else "clears")
    if not more:
        return Phrase("last before the redeal" if table.redeals else "last that can go home")
    return Phrase("more before the redeal" if table.redeals else "more but not all", count=more)
