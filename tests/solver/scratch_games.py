"""Two games that have no specialist, to try the general solver on."""

from random import Random

from app.engine.layout import Layout
from app.engine.piles import (
    DOWN_IN_ALTERNATE_COLOURS,
    KINGS,
    column,
    foundations,
)
from app.engine.solitaire import Solitaire
from app.solver.general import casual
from tests.engine.other_games import OTHER_GAMES


class Yukon(Solitaire):
    slug = "yukon"
    name = "Yukon"

    piles = (*[column(DOWN_IN_ALTERNATE_COLOURS, starts=KINGS, lifts="any")] * 7, *foundations())
    layout = Layout(". . . 7 8 9 10\n0 1 2 3 4 5 6", height=5)
    dealt_down = tuple(pile for row in range(1, 7) for pile in range(row, 7))
    dealt_up = (0, *[*range(1, 7)] * 5)


YUKON, ACES_UP = Yukon(), OTHER_GAMES["aces-up"]


def hasty_moves(rules, deal):
    """The moves of a player who takes whatever looks good, until stuck or back where they were."""
    table, chance, met, moves = rules.deal(deal), Random(deal).random, set(), []
    while rules.cards_left(table) and table not in met and not rules.is_dead_end(table):
        met.add(table)
        if choices := casual.choices(rules, table):
            moves.append(max(choices, key=lambda choice: choice[0] + chance())[1])
            table = rules.apply(table, moves[-1])
    return tuple(moves)
