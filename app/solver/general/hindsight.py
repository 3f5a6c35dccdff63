"""After a loss in any game: how much of a winning line to name, and the words for it."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import lt

from app.engine.moves import HOME, STOCK, Move, cards_of, ends
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw
from app.engine.table import Table
from app.solver.general.steps import awaits_a_shuffle, commitments, forced_move


def is_all_known(rules: Solitaire, table: Table) -> bool:
    """Whether luck has no more part in the game. Counting tells what one last unseen card is."""
    return sum(table.unseen) <= 1 and not awaits_a_shuffle(rules, table)


def to_first_choice(rules: Solitaire, table: Table, line: Iterable[Move]) -> tuple[Move, ...]:
    """A line, up to its first move that could cost a win. Those before it decide nothing."""
    plan = []
    for move in line:
        before, table = table, rules.apply(table, move)
        plan.append(move)
        is_final = commitments(rules, table) != commitments(rules, before)
        if is_final and not _is_harmless(rules, before, move):
            break
    return tuple(plan)


def _is_harmless(rules: Solitaire, table: Table, move: Move) -> bool:
    if not (safe := forced_move(rules, table)):
        return False
    card, target = ends(move)
    if target == HOME:
        home = {it for pile in rules.foundations for it in table.piles[pile]}
        return move == safe or (safe.endswith(HOME) and home.issuperset(rules.safe_after[card]))
    return move == safe or len(cards_of(move)) == 1


def as_far_as_seen(
    rules: Solitaire, table: Table, plan: Sequence[Move], seen: Table
) -> tuple[Move, ...]:
    """A plan, up to its first move that shows a card which is still hidden in `seen`."""
    for count, move in enumerate(plan, 1):
        table = rules.apply(table, move)
        if any(map(lt, table.unseen, seen.unseen)):
            return tuple(plan[:count])
    return tuple(plan)


def joined(*sentences: Phrase) -> Phrase:
    return reduce(lambda step, outcome: Phrase("advice", step=step, outcome=outcome), sentences)


def instructions(rules: Solitaire, plan: Sequence[Move], instead_of: Move = "") -> Phrase:
    """A plan in words: its first and last card, and any press of the stock before or after."""
    moves = [move for move in plan if move != STOCK]
    if not moves:
        leave = cards_of(instead_of) or list(filter(None, ends(instead_of)[:1]))
        if leave and isinstance(rules.stock, Draw):
            return Phrase("leave and turn", leave=leave)
        return rules.instruction(STOCK)
    said = [Phrase("through the stock")] if plan[0] == STOCK else []
    if cards_of(moves[0]):
        said.append(Phrase("do take", take=moves))
    else:
        said.append(rules.instruction(moves[0]))
        if moves[1:] and moves[-1] == instead_of:
            said.insert(0, Phrase("leave for now", leave=[ends(instead_of)[0][:2]]))
        elif moves[1:]:
            said.append(Phrase("go on to play", aim=ends(moves[-1])[0][:2]))
    return joined(*said, *([rules.instruction(STOCK)] if plan[-1] == STOCK else []))


def advice(rules: Solitaire, plan: Sequence[Move], instead_of: Move = "") -> Phrase:
    """For a plan that keeps the win."""
    return joined(instructions(rules, plan, instead_of), Phrase("then it can be won"))


def turned_up(rules: Solitaire, table: Table, move: Move) -> Phrase | None:
    """Names the cards that a move turned up, if there were any."""
    after = rules.apply(table, move)
    piles = [pile for pile in rules.tableau if after.unseen[pile] < table.unseen[pile]]
    came = [table.piles[pile][after.unseen[pile]] for pile in piles]
    return Phrase("it turned up", came=came) if came else None
