"""Which deals are fit to be dealt, and how hard each is."""

from bisect import bisect_right

from app.engine.games.klondike import Klondike
from app.solver.klondike.coach.casual import casual_games
from app.solver.klondike.exact.verdicts import verdict

_TRIES = 3  # daily deals depend on this number
_GAMES = 20
_QUICK_BUDGET = 4000  # positions; a deal that takes longer to solve is simply passed over
_LEVELS = ("hard", "medium", "easy")


def promises(rules: Klondike, deal: int) -> bool:
    """Whether the casual player wins it in a few tries. The answers must never change."""
    return any(casual_games(rules, deal, _TRIES))


def level(rules: Klondike, deal: int) -> str:
    """Empty unless the deal is proved winnable."""
    wins = sum(map(bool, casual_games(rules, deal, _GAMES)))
    if not wins and verdict(rules, rules.deal(deal), _QUICK_BUDGET) != "winnable":
        return ""
    return _LEVELS[bisect_right((4, 16) if rules.stock.cards == 1 else (3, 8), wins)]
