"""Why the coach plays a round: which cards to take and to leave, and what comes of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce

from app.engine.cards import Card
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Cards, Table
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
    """Why the removals that a round leaves are left: one sentence for each reason."""
    named, by_reason = set(explained), defaultdict[tuple[str, Cards], list[Card]](list)
    for move in on_offer(rules, ready):
        by_reason[_reason_to_leave(rules, ready, move, meets)] += set(cards_of(move)) - named
        named.update(cards_of(move))
    return tuple(
        Phrase(code, leave=tuple(sorted(cards)), **({"meet": pair} if pair else {}))
        for (code, pair), cards in by_reason.items()
        if cards
    )


def _reason_to_leave(rules: Solitaire, ready: Table, move: Move, meets: Cards) -> tuple[str, Cards]:
    """A phrase's code, and any pair that taking the move would keep apart."""
    taken, later = rules.apply(ready, move), upcoming(rules, ready)
    kept = upcoming(rules, taken)
    lost = [tuple(cards_of(it)) for it in later if it not in kept and it != move]
    if meets in lost:
        return "would keep apart", meets
    if move in later:
        return "saves a move", ()
    if lost:
        touch_now = lost[0] in (tuple(cards_of(it)) for it in on_offer(rules, ready))
        return "would part" if touch_now else "would keep apart", lost[0]
    still_in = {card[0] for cards in taken.piles for card in cards}
    is_wanted = not still_in.isdisjoint(card[0] for card in cards_of(move))
    return "others need them" if is_wanted else "lands better", ()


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
