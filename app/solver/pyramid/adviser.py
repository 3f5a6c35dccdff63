"""The adviser for Pyramid."""

from collections.abc import Sequence
from functools import reduce

from app.engine.games.pyramid import Pyramid
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Grading
from app.solver.answers import Hint
from app.solver.general.hindsight import is_clear_error
from app.solver.pyramid.casual import casual_games
from app.solver.pyramid.hints import advise, could_win
from app.solver.pyramid.partners import has_partners
from app.solver.pyramid.reasons import ranks_of
from app.solver.pyramid.search import spelled, winning_pairs


class PyramidAdviser(Adviser[Pyramid]):
    budget = 120_000  # so that no review takes more than a few seconds
    grading = Grading(casual_games, games=20, limits=(3, 10))

    def winning_moves(self, table: Table, budget: float) -> list[Move] | None:
        pairs = winning_pairs(self.rules, table, budget)
        return None if pairs is None else spelled(self.rules, table, pairs)

    def advise(self, imagined: Table) -> Hint:
        return advise(self.rules, imagined)

    def blame(
        self, table: Table, played: Sequence[Move], better: Hint, win: Sequence[Move]
    ) -> Comparison | Phrase:
        rules, move, plan = self.rules, played[0], self._past_kings(table, better.move)
        keeps_the_win = plan == better.plan or self._wins_after(table, plan)
        if could_win(rules, rules.as_seen(table), move):  # or else luck had no part in it
            if not keeps_the_win:
                return Phrase("coach agrees" if move in plan else "coach loses too")
            if not is_clear_error(rules, table, move, plan, self._glance):
                return Phrase("close call")
        plan, fault = plan if keeps_the_win else better.plan, None
        if not has_partners(table, without=cards_of(move)):
            fault = Phrase("left no partner", played=(move,), any_of=ranks_of(move))
        advice = Phrase("advice", step=_instead(move, plan), outcome=Phrase("then it can be won"))
        return Comparison((move,), plan, advice, fault=fault)

    def _wins_after(self, table: Table, plan: Sequence[Move]) -> bool:
        return self.solve(reduce(self.rules.apply, plan, table)).verdict == "winnable"

    def _past_kings(self, table: Table, first: Move) -> tuple[Move, ...]:
        """The coach's moves, up to a real choice or a new card. Taking a King decides nothing."""
        plan, after = [first], self.rules.apply(table, first)
        while len(cards_of(plan[-1])) == 1 and after.unseen == table.unseen:
            if not self.rules.moves(after):
                break
            plan.append(self.hint(after).move)
            after = self.rules.apply(after, plan[-1])
        return tuple(plan)


def _instead(played: Move, plan: Sequence[Move]) -> Phrase:
    take = [move for move in plan if move != STOCK]
    if played == STOCK:
        return Phrase("better to take first", take=take)
    leave = [card for card in cards_of(played) if card not in cards_of(plan[-1])]
    if not take:
        return Phrase("better to leave and turn", leave=leave)
    return Phrase("better to leave and take", leave=leave, take=take)
