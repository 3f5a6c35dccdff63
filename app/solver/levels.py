"""Choosing deals: winnable ones, graded ones, and each day's."""

from bisect import bisect_right
from itertools import islice

from app.engine.solitaire import Solitaire
from app.engine.stocks import Redeal
from app.solver.coach import adviser

GRADES = ("hard", "medium", "easy")
_DEALS_A_DAY = 100


def grade_of(rules: Solitaire, deal: int) -> str:
    """The grade of a deal that is known to be winnable. In a game without levels, "winnable"."""
    return _graded(rules, deal)[0]


def _graded(rules: Solitaire, deal: int) -> tuple[str, int]:
    """A deal's grade, and the quick player's wins that gave it."""
    if not rules.has_levels:
        return "winnable", 0
    wins = ease_of(rules, deal)
    return grade_for(rules, wins), wins


def ease_of(rules: Solitaire, deal: int) -> int:
    """How many of its games the quick player wins on a deal."""
    player, games, _, _ = adviser(rules).grading
    return sum(map(bool, islice(player(rules, deal), games)))


def grade_for(rules: Solitaire, ease: int) -> str:
    return GRADES[bisect_right(adviser(rules).grading.limits, ease)]


def ease_and_level(rules: Solitaire, deal: int) -> tuple[int, str]:
    """A deal's ease, and the level that `level_of` gives it."""
    ease = ease_of(rules, deal)
    if _takes_foresight(rules, deal) or not (ease or _is_quickly_proved(rules, deal)):
        return ease, ""
    return ease, grade_for(rules, ease) if rules.has_levels else "winnable"


def _takes_foresight(rules: Solitaire, deal: int) -> bool:
    """Whether a win may depend on foreseeing a redeal, which is no fair promise."""
    return isinstance(rules.stock, Redeal) and not adviser(rules).promises(deal)


def _is_quickly_proved(rules: Solitaire, deal: int) -> bool:
    expert = adviser(rules)
    return expert.examine(rules.deal(deal), expert.grading.budget).verdict == "winnable"


def level_of(rules: Solitaire, deal: int, wanted: str = "") -> str:
    """The grade of a deal that is quickly proved winnable, and has any grade wanted; else ""."""
    if _takes_foresight(rules, deal):
        return ""
    grade, wins = _graded(rules, deal)
    if wanted in GRADES and grade != wanted:
        return ""
    return grade if wins or _is_quickly_proved(rules, deal) else ""


def pick_deals(rules: Solitaire, level: str, candidates: list[int], most: int) -> dict[int, str]:
    """The first few that are proved winnable, and of that grade if it is one; with their own."""
    graded = ((deal, level_of(rules, deal, level)) for deal in candidates)
    return dict(islice(((deal, grade) for deal, grade in graded if grade), most))


def is_won_at_once(rules: Solitaire, deal: int) -> bool:
    """Whether one quick game proves a deal fit to be dealt, with no search."""
    expert = adviser(rules)
    if isinstance(rules.stock, Redeal):
        return expert.promises(deal)
    return bool(next(expert.grading.player(rules, deal)))


def first_winnable(rules: Solitaire, start: int) -> int:
    """A day's deal: the first promised one of its hundred, the same on every installation.

    The hundredth is never tried. It stands in where no other is promised, and may be unwinnable.
    """
    last = start + _DEALS_A_DAY - 1
    return next(filter(adviser(rules).promises, range(start, last)), last)


def is_stand_in(daily: int) -> bool:
    """Whether a day's deal was chosen for want of one that is known to be winnable."""
    return (daily + 1) % _DEALS_A_DAY == 0
