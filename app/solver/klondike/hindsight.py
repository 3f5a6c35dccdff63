"""After a loss at Klondike: what was better, and whether the player could have known."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from random import Random

from app.engine.cards import PACK
from app.engine.games.klondike import Klondike
from app.engine.moves import HOME, STOCK, Move, ends, is_card
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.adviser import Comparison
from app.solver.answers import Hint
from app.solver.klondike.exact.verdicts import verdict
from app.solver.klondike.piles import (
    STOCK_PILE,
    face_down,
)
from app.solver.klondike.turning_point import commitments

SHUFFLES = 40
_CLEAR_LEAD = 6  # of those shuffles
_POSITIONS_A_SHUFFLE = 3000


def alternative(rules: Klondike, table: Table, hint: Callable[[Table], Hint]) -> Hint:
    """Turning the stock mostly keeps the win, and proves nothing: see what the coach does next."""
    first, start = hint(table), commitments(rules, table)
    plan: list[Move] = []
    met: set[Table] = set()
    while table not in met and rules.moves(table):
        met.add(table)
        for move in (hint(table) if plan else first).plan:
            plan.append(move)
            table = rules.apply(table, move)
            if commitments(rules, table) != start:
                return Hint(tuple(plan), first.reason)
    return first


def _foreseeable(rules: Klondike, table: Table, plan: Sequence[Move]) -> tuple[Move, ...]:
    """Up to the first turn of the stock that shows a new card."""
    unseen = table.unseen[STOCK_PILE]
    for count, move in enumerate(plan, 1):
        table = rules.apply(table, move)
        if table.unseen[STOCK_PILE] != unseen:
            return tuple(plan[:count])
    return tuple(plan)


def _shuffles(rules: Klondike, table: Table) -> Iterator[Table]:
    """Positions that look the same to the player. Where the cards really lie has no part in it."""
    draw, unseen = Random(0).random, sorted(rules.unseen_cards(rules.view(table)), key=PACK.index)
    for _ in range(SHUFFLES):
        cards = iter(sorted(unseen, key=lambda _: draw()))
        piles = {}
        for number, count in enumerate(table.unseen):
            dealt = tuple(next(cards) for _ in range(count))
            piles[number] = (
                dealt[:: -1 if number == STOCK_PILE else 1] + table.piles[number][count:]
            )
        yield table.with_piles(piles)


def is_clear_error(rules: Klondike, table: Table, move: Move, better: Sequence[Move]) -> bool:
    """For a move that lost, beside a plan that did not."""
    if sum(table.unseen) <= 1:
        return True
    plan, lead = _foreseeable(rules, table, better), 0
    for left, shuffle in zip(reversed(range(SHUFFLES)), _shuffles(rules, table), strict=True):
        played = verdict(rules, rules.apply(shuffle, move), _POSITIONS_A_SHUFFLE)
        other = verdict(rules, reduce(rules.apply, plan, shuffle), _POSITIONS_A_SHUFFLE)
        # A search that runs out never counts against the player.
        lead += (played, other) == ("unwinnable", "winnable")
        lead -= played != "unwinnable" and other != "winnable" and played != other
        if lead + left < _CLEAR_LEAD or lead - left >= _CLEAR_LEAD:
            break
    return lead >= _CLEAR_LEAD


def compare(rules: Klondike, table: Table, played: Move, better: Sequence[Move]) -> Comparison:
    """The game may still be rescued, so the advice stops before any card that was hidden."""
    plan = _foreseeable(rules, table, better)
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


def luck(rules: Klondike, table: Table, move: Move) -> Phrase | None:
    """It names only a card that the move itself turned up."""
    if sum(table.unseen) <= 1:
        return None
    after = (rules.apply(shuffle, move) for shuffle in _shuffles(rules, table))
    wins = sum(verdict(rules, it, _POSITIONS_A_SHUFFLE) == "winnable" for it in after)
    if not wins:
        return Phrase("no shuffle wins", tried=SHUFFLES)
    odds = Phrase("some shuffles win", tried=SHUFFLES, winnable=wins)
    for down, left in zip(face_down(table), face_down(rules.apply(table, move)), strict=True):
        if down != left:
            return Phrase("advice", step=Phrase("it turned up", aim=down[-1]), outcome=odds)
    return odds
