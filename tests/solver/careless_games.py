"""Games of Monte Carlo and Thirteens in which every pair is taken, as samples of positions."""

from math import log
from statistics import fmean

from app.engine.moves import STOCK
from app.solver import coach
from app.solver.review import positions
from app.solver.sliding.grid import GAP, cells_of, stock_of
from app.solver.sliding.outlook import Outlook
from app.solver.sliding.packed import encode, packing
from tests.lines import eager_line


def careless_game(rules, deal):
    return positions(rules, deal, eager_line(rules, deal)[0])


def can_be_won(rules, state):
    return coach.adviser(rules).solve(state).verdict == "winnable"


def packed(state):
    return encode(cells_of(state)), bytes(sorted(encode(stock_of(state))))


def log_loss(rules, deals):
    """Returns the outlook's log-loss on whether the rounds of careless games can be won."""
    losses = []
    for deal in deals:
        for state in careless_game(rules, deal)[1:]:
            if (
                GAP in cells_of(state)
                and len(stock_of(state)) > 3
                and rules.moves(state) == [STOCK]
            ):
                grid, unseen = packed(state)
                score = Outlook(packing(rules), unseen).chance(grid.replace(b"\0", b""))
                losses.append(-log(0.001 + (score if can_be_won(rules, state) else 1 - score)))
    return fmean(losses)
