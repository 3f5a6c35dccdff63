"""After a loss at Klondike: what was better, and whether the player could have known."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from random import Random

from app.engine.building.klondike import Klondike, Layout
from app.engine.building.notation import HOME, ends, is_card
from app.engine.cards import Card
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import as_seen
from app.solver.adviser import Comparison
from app.solver.answers import Hint
from app.solver.klondike.exact.verdicts import verdict
from app.solver.klondike.turning_point import commitments

SHUFFLES = 40
_CLEAR_LEAD = 6  # of those shuffles
_POSITIONS_A_SHUFFLE = 3000


class _Course(Hint):
    """A hint, with the moves of the hints that followed it."""

    moves: tuple[Move, ...]

    @property
    def plan(self) -> tuple[Move, ...]:
        return self.moves


def alternative(rules: Klondike, state: Layout, hint: Callable[[Layout], Hint]) -> Hint:
    """Turning the stock mostly keeps the win, and proves nothing: see what the coach does next."""
    first, start = hint(state), commitments(rules, state)
    plan: list[Move] = []
    met: set[Layout] = set()
    while state not in met and rules.moves(state):
        met.add(state)
        for move in (hint(state) if plan else first).plan:
            plan.append(move)
            state = rules.apply(state, move)
            if commitments(rules, state) != start:
                course = _Course(first.move, first.reason)
                course.moves = tuple(plan)
                return course
    return first


def _foreseeable(rules: Klondike, state: Layout, plan: Sequence[Move]) -> tuple[Move, ...]:
    """Up to the first turn of the stock that shows a new card."""
    unseen = state.unseen
    for count, move in enumerate(plan, 1):
        state = rules.apply(state, move)
        if state.unseen != unseen:
            return tuple(plan[:count])
    return tuple(plan)


def _unseen(state: Layout) -> list[Card]:
    in_stock = state.stock[len(state.stock) - state.unseen :]
    return [*(card for pile in state.down for card in pile), *in_stock]


def _shuffles(rules: Klondike, state: Layout) -> Iterator[Layout]:
    """Positions that look the same to the player. Where the cards really lie has no part in it."""
    state = as_seen(rules, state)
    draw, seen = Random(0).random, state.stock[: len(state.stock) - state.unseen]
    for _ in range(SHUFFLES):
        cards = iter(sorted(_unseen(state), key=lambda _: draw()))
        down = tuple(tuple(next(cards) for _ in pile) for pile in state.down)
        yield state._replace(down=down, stock=(*seen, *cards))


def is_clear_error(rules: Klondike, state: Layout, move: Move, better: Sequence[Move]) -> bool:
    """For a move that lost, beside a plan that did not."""
    if len(_unseen(state)) <= 1:
        return True
    plan, lead = _foreseeable(rules, state, better), 0
    for left, shuffle in zip(reversed(range(SHUFFLES)), _shuffles(rules, state), strict=True):
        played = verdict(rules, rules.apply(shuffle, move), _POSITIONS_A_SHUFFLE)
        other = verdict(rules, reduce(rules.apply, plan, shuffle), _POSITIONS_A_SHUFFLE)
        # A search that runs out never counts against the player.
        lead += (played, other) == ("unwinnable", "winnable")
        lead -= played != "unwinnable" and other != "winnable" and played != other
        if lead + left < _CLEAR_LEAD or lead - left >= _CLEAR_LEAD:
            break
    return lead >= _CLEAR_LEAD


def compare(rules: Klondike, state: Layout, played: Move, better: Sequence[Move]) -> Comparison:
    """The game may still be rescued, so the advice stops before any card that was hidden."""
    plan = _foreseeable(rules, state, better)
    moves = [move for move in plan if move != STOCK]
    steps = [_instead(moves[0], from_stock=plan[0] == STOCK) if moves else Phrase("better to turn")]
    if len(moves) > 1:
        steps.append(Phrase("better then", aim=ends(moves[-1])[0]))
    advice = Phrase("then it can be won")
    for step in reversed(steps):
        advice = Phrase("advice", step=step, outcome=advice)
    return Comparison((played,), plan, advice)


def _instead(move: Move, *, from_stock: bool) -> Phrase:
    card, place = ends(move)
    if is_card(place):
        code = "better to turn and put on" if from_stock else "better to put on"
        return Phrase(code, moved=card, onto=place)
    if place == HOME:
        return Phrase("better to turn and send" if from_stock else "better to send", moved=card)
    return Phrase("better to turn and fill" if from_stock else "better to fill", moved=card)


def luck(rules: Klondike, state: Layout, move: Move) -> Phrase | None:
    """It names only a card that the move itself turned up."""
    if len(_unseen(state)) <= 1:
        return None
    after = (rules.apply(shuffle, move) for shuffle in _shuffles(rules, state))
    wins = sum(verdict(rules, it, _POSITIONS_A_SHUFFLE) == "winnable" for it in after)
    if not wins:
        return Phrase("no shuffle wins", tried=SHUFFLES)
    odds = Phrase("some shuffles win", tried=SHUFFLES, winnable=wins)
    for down, left in zip(state.down, rules.apply(state, move).down, strict=True):
        if down != left:
            return Phrase("advice", step=Phrase("it turned up", aim=down[-1]), outcome=odds)
    return odds
