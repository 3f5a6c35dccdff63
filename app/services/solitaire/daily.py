"""The daily deal: the first winnable deal numbered YYYYMMDD00 or above."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from app.engine.solitaire import AnySolitaire
from app.services.caller import Caller
from app.services.identity import find_player
from app.solver import levels
from app.store import dailies
from app.store.transaction import Tx

FIRST_DAY = date(1900, 1, 1)
_A_DAY = timedelta(days=1)


class Daily(NamedTuple):
    day: date
    tried: int  # players on this server
    won: int


class Days(NamedTuple):
    """A player's daily deals of one game."""

    outcomes: dict[date, str]  # "won", "lost" or "started"
    streak: int


def today(now: float, *, hours_ahead: int = 0) -> date:
    return datetime.fromtimestamp(now + hours_ahead * 3600, UTC).date()


def last_open_day(now: float) -> date:
    """A date opens once it has begun anywhere, which is at UTC+14."""
    return today(now, hours_ahead=14)


def day_in(deal: int) -> date | None:
    """The date that a deal number spells, if it does."""
    try:
        return date.fromisoformat(str(deal)[:8]) if 19 * 10**8 <= deal < 10**10 else None
    except ValueError:
        return None


async def deal_of(caller: Caller, rules: AnySolitaire, day: date) -> int:
    """Each day's number is kept once found, so that calendars need no search."""
    database, searches = caller.machinery.database, caller.searches()
    deal = await database.read(dailies.find, rules.slug, day)
    if deal is None:
        deal = await searches.ask(levels.first_winnable, rules, int(f"{day:%Y%m%d}00"))
        await database.write(dailies.add, rules.slug, day, deal)
    return deal


def about(tx: Tx, rules: AnySolitaire, deal: int) -> Daily | None:
    day = day_in(deal)
    if day is None or not rules.takes_skill or dailies.find(tx, rules.slug, day) != deal:
        return None
    return Daily(day, *dailies.tried_and_won(tx, rules.slug, deal))


def days_played(tx: Tx, token: str, rules: AnySolitaire, now: float) -> Days:
    player = find_player(tx, token)
    outcomes = dailies.outcomes(tx, player.id, rules.slug, last_open_day(now)) if player else {}
    # The streak stands while its last day is still yesterday somewhere.
    day, streak = last_open_day(now), 0
    while outcomes.get(day) != "won" and day >= today(now, hours_ahead=-12):
        day -= _A_DAY
    while outcomes.get(day) == "won":
        day, streak = day - _A_DAY, streak + 1
    return Days(outcomes, streak)
