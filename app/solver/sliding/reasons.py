"""Why the coach plays a round: which cards to take and to leave, and what comes of it."""

from collections.abc import Iterable, Sequence
from functools import reduce

from app.engine.cards import Card
from app.engine.grid import GAP, Grid
from app.engine.monte_carlo import MonteCarlo
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.solver.answers import Hint
from app.solver.sliding.planner import Plan

# Of the removals to make and the cards to leave. Past this, the latter are only marked.
_MOST_NAMED = 4


class RoundHint(Hint):
    """A hint for a whole round. It still unpacks as a move and a reason."""

    moves: tuple[Move, ...] = ()  # up to and including the next consolidation, if there is one
    leaves: tuple[Card, ...] = ()  # they could go, and should stay
    meets: tuple[Card, ...] = ()  # they don't touch now, and will
    chosen: Plan  # what the coach expects of it

    @property
    def plan(self) -> tuple[Move, ...]:
        return self.moves or (self.move,)


def cards_in(moves: Iterable[Move]) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(card for move in moves for card in cards_of(move)))


def after(rules: MonteCarlo, state: Grid, moves: Iterable[Move]) -> Grid:
    return reduce(rules.apply, moves, state)


def round_hint(rules: MonteCarlo, state: Grid, take: Sequence[Move], plan: Plan) -> RoundHint:
    """`take` is all that goes before the next consolidation, or before the game ends."""
    ready = after(rules, state, take)
    consolidates = STOCK in rules.moves(ready)
    moves = (*take, STOCK) if consolidates else tuple(take)
    leaves = cards_in(rules.removals(ready))
    step = _step(tuple(take), leaves) if consolidates else Phrase("take", take=tuple(take))
    now, later = rules.removals(state), rules.upcoming(ready)
    met = [move for move in later if move not in now and not plan.hopeless]
    # A meeting is easier to see if its cards are not also among those to leave.
    meets = cards_in(sorted(met, key=lambda move: bool({*cards_of(move)} & {*leaves}))[:1])
    if plan.hopeless:
        reason = Phrase("hopeless", step=step)
    else:
        outcome = Phrase("brings together", meet=meets) if meets else _outcome(ready, later, plan)
        reason = Phrase("advice", step=step, outcome=outcome)
    hint = RoundHint(moves[0], reason)
    hint.moves, hint.leaves, hint.meets, hint.chosen = moves, leaves, meets, plan
    return hint


def _step(take: tuple[Move, ...], leave: tuple[Card, ...]) -> Phrase:
    if not leave:
        return Phrase("take and consolidate", take=take) if take else Phrase("consolidate")
    if len(take) + len(leave) > _MOST_NAMED:
        return Phrase("take only", take=take) if take else Phrase("leave all")
    if take:
        return Phrase("take, leave and consolidate", take=take, leave=leave)
    return Phrase("leave and consolidate", leave=leave)


def _outcome(ready: Grid, later: list[Move], plan: Plan) -> Phrase:
    if not (any(ready.cells) or ready.stock):
        return Phrase("clears")
    if plan.wins == 1:
        return Phrase("wins from there")
    if later:
        return Phrase("keeps in hand", leave=cards_in(later[:1]))
    if dealt := min(len(ready.stock), ready.cells.count(GAP)):
        return Phrase("deals", count=dealt)
    return Phrase("nothing better")
