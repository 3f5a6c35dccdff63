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
    days: dict[date, Day]
    earlier: date | None
    later: date
    later_is_open: bool
    days_won: int

    def weeks(self, first_day: int) -> list[list[Day | None]]:
        """Monday is day 0."""
        weeks = Calendar(first_day).monthdatescalendar(self.first.year, self.first.month)
        return [list(map(self.days.get, week)) for week in weeks]


def month_of(within: date, outcomes: dict[date, str], now: float) -> Month:
    first, last_open = within.replace(day=1), daily.last_open_day(now)

    def day(when: date) -> Day:
        return Day(when, "closed" if when > last_open else outcomes.get(when, "open"))

    later = (first + timedelta(days=31)).replace(day=1)
    dates = (first + timedelta(days=n) for n in range((later - first).days))
    return Month(
        first,
        {when: day(when) for when in dates},
        first - timedelta(days=1) if first > daily.FIRST_DAY else None,
        later,
        later <= last_open,
        list(outcomes.values()).count("won"),
    )
