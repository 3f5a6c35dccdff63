"""Why the coach plays a round: which cards to take and to leave, and what comes of it."""

from collections.abc import Iterable, Sequence
from functools import reduce

from app.engine.cards import Card
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import Hint, Verdict
from app.solver.sliding.grid import GAP, cells_of, on_offer, stock_of, upcoming

# Of the removals to make and the cards to leave. Past this, the latter are only marked.
_MOST_NAMED = 4


def cards_in(moves: Iterable[Move]) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(card for move in moves for card in cards_of(move)))


def after(rules: Solitaire, table: Table, moves: Iterable[Move]) -> Table:
    return reduce(rules.apply, moves, table)


def round_hint(rules: Solitaire, table: Table, take: Sequence[Move], verdict: Verdict) -> Hint:
    """`take` is all that goes before the next consolidation, or before the game ends."""
    ready = after(rules, table, take)
    consolidates = STOCK in rules.moves(ready)
    moves = (*take, STOCK) if consolidates else tuple(take)
    leaves = cards_in(on_offer(rules, ready))
    step = _step(tuple(take), leaves) if consolidates else Phrase("do take", take=tuple(take))
    now, later = on_offer(rules, table), upcoming(rules, ready)
    met = [move for move in later if move not in now and verdict != "unwinnable"]
    # A meeting is easier to see if its cards are not also among those to leave.
    meets = cards_in(sorted(met, key=lambda move: bool({*cards_of(move)} & {*leaves}))[:1])
    if verdict == "unwinnable":
        reason = Phrase("hopeless", step=step)
    else:
        outcome = (
            Phrase("brings together", meet=meets) if meets else _outcome(ready, later, verdict)
        )
        reason = Phrase("advice", step=step, outcome=outcome)
    return Hint(moves, reason, leaves, meets, verdict)


def rest_of(rules: Solitaire, hint: Hint, table: Table, made: Sequence[Move]) -> Hint | None:
    """What is left of a hinted round in this position, after some of its moves were made."""
    if not (left := [move for move in hint.plan if move not in made]):
        return None
    take = [move for move in left if move != STOCK]
    return round_hint(rules, rules.as_seen(table), take, hint.verdict)


def _step(take: tuple[Move, ...], leave: tuple[Card, ...]) -> Phrase:
    if not leave:
        return Phrase("take and consolidate", take=take) if take else Phrase("do consolidate")
    if len(take) + len(leave) > _MOST_NAMED:
        return Phrase("take only", take=take) if take else Phrase("leave all")
    if take:
        return Phrase("take, leave and consolidate", take=take, leave=leave)
    return Phrase("leave and consolidate", leave=leave)


def _outcome(ready: Table, later: list[Move], verdict: Verdict) -> Phrase:
    if not (any(cells_of(ready)) or stock_of(ready)):
        return Phrase("clears")
    if verdict == "winnable":
        return Phrase("wins from there")
    if later:
        return Phrase("keeps in hand", leave=cards_in(later[:1]))
    if dealt := min(len(stock_of(ready)), cells_of(ready).count(GAP)):
        return Phrase("deals", count=dealt)
    return Phrase("nothing better")
