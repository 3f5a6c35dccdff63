"""The daily puzzle: a numbered puzzle that follows from the date alone, and so never changes."""

from datetime import date

from app.services.identity import find_player
from app.services.learning.kinds import PUZZLE
from app.solver.puzzles import IN_A_SET, RULES
from app.store import exercises
from app.store.transaction import Tx

_PLACES_IN_A_WEEK = (1, 6, 11, 11, 14, 21, 21)  # from an easy Monday to a hard weekend


def number_for(day: date) -> int:
    """The first number from YYYYMMDD00 that has its weekday's place in a set."""
    first = int(f"{day:%Y%m%d}00")
    return first + (_PLACES_IN_A_WEEK[day.weekday()] - first) % IN_A_SET


def day_of(number: int) -> date | None:
    """The day whose daily puzzle has that number, if any."""
    try:
        day = date.fromisoformat(str(number // 100))
    except ValueError:
        return None
    return day if number == number_for(day) else None


def is_solved(tx: Tx, token: str, day: date) -> bool:
    player = find_player(tx, token)
    saved = exercises.find(tx, player.id, RULES.slug, PUZZLE, number_for(day)) if player else None
    return bool(saved and saved.solved_at)
