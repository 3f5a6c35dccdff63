"""Choosing deals: winnable ones, graded ones, and each day's."""

import random
from bisect import bisect_right
from collections.abc import Mapping

from app.engine.games.monte_carlo import MonteCarlo
from app.engine.games.thirteens import Thirteens
from app.engine.solitaire import Solitaire
from app.solver.coach import adviser, solve_deal
from app.solver.sliding.casual import casual_wins

GAMES_PLAYED = 20
GRADES = ("hard", "medium", "easy")

# Random moves waste so many pairs that they tell these games' deals apart poorly. So these are the
# wins in 100 games of casual play that make a deal medium, and easy. A subclass may have changed
# the rules, and goes by its `grade_limits`.
_CASUAL_GAMES = 100
_CASUAL_LIMITS: Mapping[type, tuple[int, int]] = {MonteCarlo: (10, 45), Thirteens: (39, 64)}

_LONGEST_GAME = 1000  # where positions repeat, random moves may never end one
_QUICK_BUDGET = 2000  # a deal that takes longer to solve is simply passed over


def careless_wins(rules: Solitaire, deal: int, games: int = GAMES_PLAYED) -> int:
    """Games won by picking each move at random. Seeded by the deal, so a grade never changes."""
    draw = random.Random(deal).random
    start = rules.deal(deal)
    wins = 0
    for _ in range(games):
        table = start
        for _ in range(_LONGEST_GAME):
            if not (moves := rules.legal_moves(table)):
                break
            table = rules.apply(table, moves[int(draw() * len(moves))])
        wins += not rules.cards_left(table)
    return wins


def _wins_and_grade(rules: Solitaire, deal: int) -> tuple[int, str]:
    if isinstance(rules, MonteCarlo) and (limits := _CASUAL_LIMITS.get(type(rules))):
        wins = casual_wins(rules, deal, _CASUAL_GAMES)
    elif rules.has_levels:
        limits = (3, 7)
        wins = careless_wins(rules, deal)
    else:
        return 0, "winnable"
    return wins, GRADES[bisect_right(limits, wins)]


def grade_of(rules: Solitaire, deal: int) -> str:
    """Of a deal that is known to be winnable. In a game without grades, it is just that."""
    if (own := adviser(rules).level(deal)) is not None:
        return own or "winnable"
    return _wins_and_grade(rules, deal)[1]


def level_of(rules: Solitaire, deal: int) -> str:
    """Empty if neither the games that grade it nor a quick search win it."""
    if (own := adviser(rules).level(deal)) is not None:
        return own
    wins, grade = _wins_and_grade(rules, deal)
    return grade if wins or solve_deal(rules, deal, _QUICK_BUDGET).verdict == "winnable" else ""


def pick_deals(rules: Solitaire, level: str, candidates: list[int], most: int) -> dict[int, str]:
    """The first few that are proved winnable, and of that grade if it is one; with their own."""
    found = {}
    for deal in candidates:
        if (own := level_of(rules, deal)) and (own == level or level not in GRADES):
            found[deal] = own
            if len(found) == most:
                break
    return found


def is_won_at_once(rules: Solitaire, deal: int) -> bool:
    """One quick win proves a deal winnable, with no search."""
    promised = adviser(rules).promises(deal)
    return bool(careless_wins(rules, deal, games=1)) if promised is None else promised


def _can_be_daily(rules: Solitaire, deal: int) -> bool:
    promised = adviser(rules).promises(deal)
    return solve_deal(rules, deal).verdict == "winnable" if promised is None else promised


def first_winnable(rules: Solitaire, start: int) -> int:
    """The first deal from there that can be a daily. Every installation reaches the same one."""
    deal = start
    while not _can_be_daily(rules, deal):
        deal += 1
    return deal
