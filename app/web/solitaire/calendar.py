"""A month of daily deals, as the calendar template sees it."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from app.services.solitaire import daily


class Day(NamedTuple):
    date: date
    outcome: str  # "won", "lost", "started", "open" or "closed"


class Month(NamedTuple):
    first: date
    weeks: list[list[Day | None]]
    earlier: date | None
    later: date
    later_is_open: bool
    streak: int
    days_won: int


def month_of(within: date, days: daily.Days, now: float) -> Month:
    first, last_open = within.replace(day=1), daily.last_open_day(now)

    def day(when: date) -> Day | None:
        if when.month != first.month:
            return None
        return Day(when, "closed" if when > last_open else days.outcomes.get(when, "open"))

    later = (first + timedelta(days=31)).replace(day=1)
    return Month(
        first,
        [list(map(day, week)) for week in Calendar().monthdatescalendar(first.year, first.month)],
        first - timedelta(days=1) if first > daily.FIRST_DAY else None,
        later,
        later <= last_open,
        days.streak,
        list(days.outcomes.values()).count("won"),
    )
