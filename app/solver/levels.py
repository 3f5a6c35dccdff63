"""Choosing deals: winnable ones, graded ones, and each day's."""

import random
from bisect import bisect_right

from app.engine.solitaire import AnySolitaire, legal_moves
from app.solver.coach import solve_deal

GAMES_PLAYED = 20
GRADES = ("hard", "medium", "easy")

_LONGEST_GAME = 1000  # where positions repeat, random moves may never end one
_QUICK_BUDGET = 2000  # a deal that takes longer to solve is simply passed over


def careless_wins(rules: AnySolitaire, deal: int, games: int = GAMES_PLAYED) -> int:
    """Games won by picking each move at random. Seeded by the deal, so a grade never changes."""
    draw = random.Random(deal).random
    start = rules.deal(deal)
    wins = 0
    for _ in range(games):
        state = start
        for _ in range(_LONGEST_GAME):
            if not (moves := legal_moves(rules, state)):
                break
            state = rules.apply(state, moves[int(draw() * len(moves))])
        wins += not rules.cards_left(state)
    return wins


def _grade(rules: AnySolitaire, wins: int) -> str:
    return GRADES[bisect_right(rules.grade_limits, wins)] if rules.grade_limits else "winnable"


def grade_of(rules: AnySolitaire, deal: int) -> str:
    """Of a deal that is known to be winnable. In a game without grades, it is just that."""
    return _grade(rules, careless_wins(rules, deal) if rules.grade_limits else 0)


def level_of(rules: AnySolitaire, deal: int) -> str:
    """Empty if neither careless play nor a quick search wins it."""
    wins = careless_wins(rules, deal) if rules.grade_limits else 0
    if wins or solve_deal(rules, deal, _QUICK_BUDGET).verdict == "winnable":
        return _grade(rules, wins)
    return ""


def pick_deals(rules: AnySolitaire, level: str, candidates: list[int], most: int) -> dict[int, str]:
    """The first few that are proved winnable, and of that grade if it is one; with their own."""
    found = {}
    for deal in candidates:
        if (own := level_of(rules, deal)) and (own == level or level not in GRADES):
            found[deal] = own
            if len(found) == most:
                break
    return found


def first_winnable(rules: AnySolitaire, start: int) -> int:
    """With no budget: every installation must reach the same number."""
    deal = start
    while solve_deal(rules, deal).verdict != "winnable":
        deal += 1
    return deal
