"""Why the coach plays a round: which cards to take and to leave, and what comes of it."""

from collections.abc import Iterable, Sequence
from functools import reduce

from app.engine.cards import Card
from app.engine.moves import STOCK, Move, cards_of, removal
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import Hint, Verdict
from app.solver.sliding.grid import GAP, cells_of, on_offer, stock_of, upcoming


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
    step = Phrase("do take", take=tuple(take)) if take else Phrase("do consolidate")
    if take and consolidates:
        step = Phrase("take only" if leaves else "take and consolidate", take=tuple(take))
    now, later = on_offer(rules, table), upcoming(rules, ready)
    met = [move for move in later if move not in now and verdict != "unwinnable"]
    # A meeting is easier to see if its cards are not also among those to leave.
    meets = cards_in(sorted(met, key=lambda move: bool({*cards_of(move)} & {*leaves}))[:1])
    if verdict == "unwinnable":
        return Hint(moves, Phrase("hopeless", step=step), leaves, meets, verdict)
    outcome = Phrase("brings together", meet=meets) if meets else _outcome(ready, later, verdict)
    asides = _why_leave(rules, ready, meets, explained=outcome.facts.get("leave", ()))
    return Hint(moves, Phrase("advice", step=step, outcome=outcome), leaves, meets, verdict, asides)


def _why_leave(
    rules: Solitaire, ready: Table, meets: tuple[Card, ...], explained: Iterable[Card]
) -> tuple[Phrase, ...]:
    """Why the removals that a round leaves are left: one sentence for each kind of reason."""
    later, named = upcoming(rules, ready), set(explained)
    by_reason: dict[str, list[Card]] = {
        "would keep apart": [],
        "saves a move": [],
        "lands better": [],
    }
    for move in on_offer(rules, ready):
        if meets and removal(*meets) not in upcoming(rules, rules.apply(ready, move)):
            reason = "would keep apart"
        else:
            reason = "saves a move" if move in later else "lands better"
        by_reason[reason] += [card for card in cards_of(move) if card not in named]
        named.update(cards_of(move))
    facts = {"meet": meets} if meets else {}
    return tuple(Phrase(code, leave=tuple(it), **facts) for code, it in by_reason.items() if it)


def rest_of(rules: Solitaire, hint: Hint, table: Table, made: Sequence[Move]) -> Hint | None:
    """What is left of a hinted round in this position, after some of its moves were made."""
    if not (left := [move for move in hint.plan if move not in made]):
        return None
    take = [move for move in left if move != STOCK]
    rest = round_hint(rules, rules.as_seen(table), take, hint.verdict)
    return rest._replace(passes_over=hint.passes_over)


def _outcome(ready: Table, later: list[Move], verdict: Verdict) -> Phrase:
    if not (any(cells_of(ready)) or stock_of(ready)):
        return Phrase("clears")
    if verdict == "winnable":
        return Phrase("wins from there")
    if later:
        return Phrase("keeps in hand", leave=cards_in(later[:1]))
    if dealt := min(len(stock_of(ready)), cells_of(ready).count(GAP)):
        return Phrase("deals", count=dealt)
    return Phrase("closes the gaps")
