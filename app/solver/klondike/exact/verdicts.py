"""The exact search's front door.

Two easier games can prove a loss: the `outline`, and draw one for a game of draw three. They cost
more than most searches do, so each is tried only once the search has gone on for a while.

A budget counts every position that is made, whether or not the search goes on from there. Time and
memory grow in step with it.
"""

from app.engine.games.klondike import Klondike
from app.engine.moves import Move
from app.engine.table import Table
from app.solver.answers import Finding, OutOfBudget
from app.solver.klondike.exact.lines import line_to
from app.solver.klondike.exact.outline import Outline
from app.solver.klondike.exact.search import Search
from app.solver.klondike.exact.setup import Setup

# Positions. Most searches end within the first figure, and need no help from an easier game.
_UNAIDED = 500
_BEFORE_DRAW_ONE = 10_000


def _run(search: Search, table: Table, budget: float) -> Finding:
    search.go_on(min(budget, _UNAIDED))
    outline = Outline(search.setup, (budget - search.spent) / 2)
    aside = 0
    if search.setup.draw > 1 and budget > _BEFORE_DRAW_ONE:
        search.go_on(_BEFORE_DRAW_ONE, outline)
        if search.verdict == "unknown":
            # Draw one allows all that draw three does, and has far fewer positions.
            easier = Search(Setup(Klondike(), table))
            easier.go_on(outline.spent + (budget - search.spent - outline.spent) / 3, outline)
            aside = easier.spent
            if easier.verdict == "unwinnable":
                return Finding("unwinnable", search.spent + outline.spent + aside)
    search.go_on(budget - aside, outline)
    return Finding(search.verdict, search.spent + outline.spent + aside)


def examine(rules: Klondike, table: Table, budget: float) -> Finding:
    """A verdict alone, which is far cheaper than spelling out the win."""
    return _run(Search(Setup(rules, table)), table, budget)


def winning_moves(rules: Klondike, table: Table, budget: float) -> list[Move] | None:
    search = Search(Setup(rules, table))
    if _run(search, table, budget).verdict == "unknown":
        raise OutOfBudget
    return line_to(rules, table, search.setup, search.win) if search.win else None
