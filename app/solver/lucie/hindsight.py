"""What a review can fairly say: each move is judged by the cards that were face up."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile

from app.engine.cards import PACK
from app.engine.moves import HOME, STOCK, Move, ends
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Comparison, Round
from app.solver.general.hindsight import instructions, joined
from app.solver.lucie.lines import line
from app.solver.lucie.packed import RULES, cards_home, pack
from app.solver.lucie.search import most_home


def most(table: Table) -> int:
    """The cards that can be home before the next redeal, with those that are."""
    return most_home(pack(table)).bit_count()


def home_at_redeal(table: Table, moves: Sequence[Move]) -> int:
    """The cards that are home once a line reaches its first redeal, or its end."""
    return cards_home(table) + sum(it.endswith(HOME) for it in takewhile(STOCK.__ne__, moves))


def _most_after(table: Table, move: Move) -> int:
    return cards_home(table) if move == STOCK else most(RULES.apply(table, move))


def left_cards_behind(table: Table, move: Move, better: Sequence[Move]) -> bool:
    """Whether a move put out of reach the most cards that could go home, and `better` gets them."""
    best = most(table)
    gets = home_at_redeal(table, better) if STOCK in better else _most_after(table, better[0])
    return _most_after(table, move) < best == gets


def slip(table: Table, move: Move, better: Move) -> Comparison:
    """A move that lets fewer cards go home, beside one that lets the most."""
    best, at_home = most(table), cards_home(table)
    # Sending a card home never lowers the most, so any other move was to a fan.
    card, onto = ends(move)
    fault = Phrase("held a card", moved=card, onto=onto) if card else Phrase("redealt too soon")
    if best == len(PACK):
        gain = Phrase("wins from there")
    else:
        code = "more could go home" if table.redeals else "more could go home at last"
        gain = Phrase(code, count=best - at_home, fewer=_most_after(table, move) - at_home)
    return Comparison((move,), (better,), joined(RULES.instruction(better), gain), fault=fault)


def other_round(table: Table, move: Move, better: tuple[Move, ...]) -> Comparison:
    """A move that lost to the redeal, beside the rest of a round that leads to a kinder one."""
    said, card = [instructions(RULES, better[:1])], ends(move)[0]
    if card and card not in [ends(it)[0] for it in better]:
        said.insert(0, Phrase("leave until the redeal", leave=[card]))
    if better[1:]:
        said.append(Phrase("redeal once home", aim=ends(better[-2])[0]))
    return Comparison((move,), better, joined(*said, Phrase("then it can be won")))


def rounds(tables: Sequence[Table], moves: Sequence[Move]) -> tuple[Round, ...]:
    redeals = [step for step, move in enumerate(moves) if move == STOCK]
    spans = zip([0, *(step + 1 for step in redeals)], [*redeals, len(moves)], strict=True)
    return tuple(_round(tables, moves, start, end) for start, end in spans)


def _round(tables: Sequence[Table], moves: Sequence[Move], start: int, end: int) -> Round:
    before, best, after = cards_home(tables[start]), most(tables[start]), cards_home(tables[end])
    found = Round(start, after - before, best - before)
    if after == best:
        return found
    # If no move spoilt it, the slip was to redeal or to stop.
    step = bisect_left(range(end), True, lo=start, key=lambda it: most(tables[it + 1]) < best)
    fans = pack(tables[step])
    better = tuple(line(fans, most_home(fans)))
    lesson = slip(tables[step], moves[step], better[0]) if step < len(moves) else None
    return found._replace(slip=step, better=better, lesson=lesson)
