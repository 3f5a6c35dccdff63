"""Turning the search's win into moves that a player would make.

A card's two moves become one, or none, where that still wins. Then each step is made as early as it
can be, so the stock turns only when no step can be made without it. A card moves to its parent's
twin only to let the parent go home. The line is not the shortest possible.
"""

from collections.abc import Sequence
from functools import reduce

from app.engine.cards import PACK, Card
from app.engine.games.klondike import Klondike
from app.engine.moves import HOME, STOCK, Move
from app.engine.table import Table
from app.solver.klondike.exact.bits import BIT, INDEX, each, mask
from app.solver.klondike.exact.setup import Position, Setup
from app.solver.klondike.piles import (
    GOES_ON,
    WASTE,
    column_ends,
    face_up,
)

Step = tuple[int, bool]  # a card, and whether it goes home or is built


def _steps_to(setup: Setup, position: Position) -> list[Step]:
    """From the start, a card at a time."""
    steps: list[Step] = []
    while before := position[6]:
        fresh, home, card = position[0], position[1], position[5]
        sent = home & ~before[1] & ~BIT[card]
        fetched = (before[0] & setup.talon | before[1]) & ~(fresh | home | BIT[card])
        steps.append((card, bool(home & BIT[card])))
        steps += [(it, True) for it in each(sent)]
        steps += reversed([(it, False) for it in each(fetched)])
        position = before
    return steps[::-1]


def _can_follow(setup: Setup, position: Position, steps: Sequence[Step]) -> bool:
    for step in steps:
        if not (after := setup.moved(position, *step)):
            return False
        position = after
    return True


def _shortcut(setup: Setup, steps: list[Step]) -> list[Step] | None:
    """A shorter line, if some card moves twice where once, or not at all, would do."""
    position = setup.start
    for index, (card, goes_home) in enumerate(steps):
        rest = steps[index + 1 :]
        if again := next((step for step in rest if step[0] == card), None):
            others = rest.copy()
            others.remove(again)
            tries = [[again, *others], rest]
            if not position[0] & BIT[card]:  # it comes back to where it was
                tries.insert(0, others)
            for shorter in tries:
                if _can_follow(setup, position, shorter):
                    return steps[:index] + shorter
        position = setup.moved(position, card, goes_home) or position
    return None


def _next_step(setup: Setup, position: Position, table: Table, steps: list[Step]) -> int | None:
    """The first that needs no turn of the stock, no card to step aside, and harms no other step.
    Failing that, the very first, if its card is showing."""
    out_of_sight = position[0] & setup.talon & ~mask(table.piles[WASTE][-1:])
    covered = mask(card for up in face_up(table) for card in up[:-1])
    waiting = out_of_sight
    for index, (card, goes_home) in enumerate(steps):
        if not BIT[card] & (waiting | covered if goes_home else waiting):
            after, others = (
                setup.moved(position, card, goes_home),
                steps[:index] + steps[index + 1 :],
            )
            if after and (not index or _can_follow(setup, after, others)):
                return index
        waiting |= BIT[card]  # a card's own steps keep their order
    return None if BIT[steps[0][0]] & out_of_sight else 0


def _spelt(table: Table, step: Step, later: list[Step]) -> list[Move]:
    card, goes_home = PACK[step[0]], step[1]
    ends = column_ends(table)

    def place(mover: Card) -> str:
        if mover[0] == "K":
            return str(ends.index(""))
        # Of two twins, the one that stays longer, so that the card need not step aside.
        parents = [end for end in GOES_ON[mover] if end in ends]
        return max(parents, key=lambda end: later.index((INDEX[end], True)))

    if not goes_home:
        return [f"{card}>{place(card)}"]
    covers = [up[up.index(card) + 1] for up in face_up(table) if card in up[:-1]]
    return [*(f"{cover}>{place(cover)}" for cover in covers), f"{card}>{HOME}"]


def _played(
    rules: Klondike, table: Table, setup: Setup, steps: list[Step]
) -> tuple[list[Move], list[Step]]:
    """The moves, and the order that they make the steps in."""
    position, line, made, steps = setup.start, [], [], steps.copy()
    while steps:
        moves = [STOCK]
        if (index := _next_step(setup, position, table, steps)) is not None:
            made.append(step := steps.pop(index))
            position = setup.moved(position, *step) or position
            moves = _spelt(table, step, steps)
        table = reduce(rules.apply, moves, table)
        line += moves
    return line, made


def line_to(rules: Klondike, table: Table, setup: Setup, win: Position) -> list[Move]:
    steps = _steps_to(setup, win)
    while True:
        while shorter := _shortcut(setup, steps):
            steps = shorter
        line, made = _played(rules, table, setup, steps)
        # The new order may have left a step with no purpose.
        if not (shorter := _shortcut(setup, made)):
            return line
        steps = shorter
