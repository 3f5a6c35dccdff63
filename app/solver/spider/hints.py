"""Spider's hints: the first move of the coach's plan, and what it is for."""

from collections.abc import Sequence

from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import Hint
from app.solver.spider.planner import plan

# What a move can achieve, the best first. Each has a sentence, and one for a step toward it.
_FEATS = ("finishes a run", "turns up in a column", "empties a column", "joins in suit")


def advise(rules: Solitaire, view: Table) -> Hint:
    moves, is_hopeless, only_tidies = plan(view)
    if not moves or only_tidies:
        reason = Phrase("no way on" if is_hopeless else "no way on in sight")
        return Hint((moves[0] if moves else rules.moves(view)[-1],), reason)
    step = rules.instruction(moves[0])
    return Hint((moves[0],), Phrase("advice", step=step, outcome=purpose(rules, view, moves)))


def purpose(rules: Solitaire, view: Table, moves: Sequence[Move]) -> Phrase:
    """The most useful thing that is true of a plan's first move."""
    if moves[0] == STOCK:
        return Phrase("nothing more before a row")
    after, put = rules.apply(view, moves[0]), rules.put_of(view, moves[0])
    if not rules.cards_left(after):
        return Phrase("clears")
    if feat := _feat(rules, view, moves[0]):
        return feat
    if aim := _feat_that_needs_it(rules, view, moves):
        return Phrase(f"toward: {aim.code}", **aim.facts)
    if moves[-1] == STOCK and not view.piles[put.target] and not rules.stock.can_play(rules, view):
        return Phrase("fills for a row")
    return Phrase("frees", freed=after.piles[put.source][-1:])


def _feat(rules: Solitaire, view: Table, move: Move) -> Phrase | None:
    """The best thing that a legal move achieves by itself."""
    source, depth, target = rules.put_of(view, move)
    cards, onto = view.piles[source], view.piles[target]
    if len(rules.apply(view, move).gone) > len(view.gone):
        return Phrase("finishes a run")
    if depth and depth == view.unseen[source]:
        return Phrase("turns up in a column", column=source + 1)
    if onto and not depth:
        return Phrase("empties a column", column=source + 1)
    if onto and onto[-1][1] == cards[depth][1]:
        return Phrase("joins in suit", moved=cards[depth], onto=onto[-1])
    return None


def _feat_that_needs_it(rules: Solitaire, view: Table, moves: Sequence[Move]) -> Phrase | None:
    """The best thing that the plan achieves later, and would not without its first move."""
    table, without, found = rules.apply(view, moves[0]), view, []
    for move in moves[1:]:
        if move == STOCK:
            break
        feat, anyway = _feat(rules, table, move), None
        if move in rules.moves(without):
            anyway, without = _feat(rules, without, move), rules.apply(without, move)
        was_empty = not view.piles[rules.put_of(table, move).source]  # so emptying it is no gain
        if feat and feat != anyway and not (was_empty and feat.code == "empties a column"):
            found.append(feat)
        table = rules.apply(table, move)
    return min(found, key=lambda feat: _FEATS.index(feat.code), default=None)
