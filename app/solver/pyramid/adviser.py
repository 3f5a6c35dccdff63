"""The adviser for Pyramid."""

from collections.abc import Sequence

from app.engine.games.pyramid import Pyramid
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Adviser, Comparison, Grading
from app.solver.answers import Hint, Verdict
from app.solver.general import chances
from app.solver.general.hindsight import instructions, joined
from app.solver.pyramid.casual import casual_games
from app.solver.pyramid.hints import advise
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

    def compare(
        self,
        table: Table,
        played: Sequence[Move],
        better: tuple[Move, ...],
        win: Sequence[Move],
        effort: float,
    ) -> Comparison:
        move, fault = played[0], None
        if not has_partners(table, without=cards_of(move)):
            fault = Phrase("left no partner", played=(move,), any_of=ranks_of(move))
        advice = joined(self._instead(move, better), Phrase("then it can be won"))
        return Comparison((move,), better, advice, fault=fault)

    def luck_can_save(self, table: Table, move: Move, effort: float) -> bool | None:
        if not has_partners(table, without=cards_of(move)):
            return False
        verdicts: dict[tuple[str, ...], Verdict] = {}

        def judge(imagined: Table) -> Verdict:
            """Suits don't matter, so orders that have the same ranks share one search."""
            ranks = tuple(card[0] for pile in imagined.piles for card in pile)
            if ranks not in verdicts:
                verdicts[ranks] = self.outcome(imagined, effort)
            return verdicts[ranks]

        return chances.luck_can_save(self.rules, table, move, judge, effort)

    def _instead(self, played: Move, plan: Sequence[Move]) -> Phrase:
        take = [move for move in plan if move != STOCK]
        if played == STOCK:
            return Phrase("take before turning", take=take)
        leave = [card for card in cards_of(played) if card not in cards_of(plan[-1])]
        if leave and take and STOCK not in plan:
            return Phrase("leave and take", leave=leave, take=take)
        return instructions(self.rules, plan, played)
