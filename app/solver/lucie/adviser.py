"""The adviser for La Belle Lucie. Its coach gets the most cards home before each redeal."""

from collections import defaultdict
from collections.abc import Sequence

from app.engine.cards import PACK
from app.engine.games.la_belle_lucie import LaBelleLucie
from app.engine.moves import STOCK, Move, ends
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Details, Grading
from app.solver.answers import Hint, OutOfBudget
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

    def blame(
        self, table: Table, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison | Phrase:
        most, at_home = hindsight.most(table), cards_home(table)
        after = self.rules.apply(table, played[0])
        fewer = at_home if played[0] == STOCK else hindsight.most(after)
        if fewer >= most:
            return Phrase("as many could go home")
        if played[0] == STOCK:
            fault = Phrase("redealt too soon")
        else:  # sending a card home never lowers the most, so this move was to a fan
            fault = Phrase("held a card", onto=ends(played[0])[1])
        if most == len(PACK):
            gain = Phrase("wins from there")
        else:
            gain = Phrase("more could go home", count=most - at_home, fewer=fewer - at_home)
        instead = Phrase("advice", step=self.rules.instruction(better.move), outcome=gain)
        return Comparison((played[0],), better.plan, instead, fault=fault)

    def details(
        self, tables: Sequence[Table], moves: Sequence[Move], unlucky: int | None
    ) -> Details:
        luck = None if unlucky is None else self._luck(tables[unlucky])
        return Details(luck=luck, rounds=hindsight.rounds(tables, moves))

    def _luck(self, table: Table) -> Phrase | None:
        # The last chance may have hung on a redeal, when an earlier one was in plain view.
        if self.promises(table.deal):
            return Phrase("needed no luck")
        try:
            route = Future(table).any_win(Meter(self.budget), self._lost[table.deal])
        except OutOfBudget:
            return None
        if not route or len(route) == 1:
            return None
        if route[0].bit_count() < hindsight.most(table):
            return Phrase("had to redeal early")
        return Phrase("other cards had to go home")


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
