"""The daily deal: the first winnable deal numbered YYYYMMDD00 or above."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.solitaire import Solitaire
from app.machinery.searches import DEAL
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.solitaire import results
from app.solver import levels
from app.store import dailies, games
from app.store.errors import Unavailable
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx

FIRST_DAY = date(1900, 1, 1)
_A_DAY = timedelta(days=1)


class Today(NamedTuple):
    """How a player stands with one game's daily deal."""

    rules: Solitaire
    state: str  # "open", "started", "won", "lost", or "rescue" while the loss is not final
    streak: int


class Others(NamedTuple):
    """The other players here who have a result on a daily deal."""

    finished: int
    won: int
    behind: int  # left more cards than this player, or needed help to win where they did not


def today(now: float, *, hours_ahead: int = 0) -> date:
    return datetime.fromtimestamp(now + hours_ahead * 3600, UTC).date()


def last_open_day(now: float) -> date:
    """A date opens once it has begun anywhere, which is at UTC+14."""
    return today(now, hours_ahead=14)


def today_of(named: str, now: float) -> date:
    """UTC's, unless the day before or after it is named."""
    days = (today(now) + offset * _A_DAY for offset in (-1, 1))
    return next((day for day in days if day.isoformat() == named), today(now))


def day_in(deal: int) -> date | None:
    """The date that a deal number spells, if it does."""
    try:
        return date.fromisoformat(str(deal)[:8]) if 19 * 10**8 <= deal < 10**10 else None
    except ValueError:
        return None


async def deal_of(caller: Caller, rules: Solitaire, day: date) -> int:
    """Each day's number is kept once found, so that calendars need no search."""
    database, known = caller.machinery.database, caller.machinery.dailies

    async def keep(found: int) -> int:
        await database.write(dailies.add, rules.slug, day, found)
        return found

    with suppress(_NotStored):
        return await known.get((rules, day), lambda: database.read(_stored, rules.slug, day))
    deal = await caller.ask(DEAL, levels.first_winnable, rules, int(f"{day:%Y%m%d}00"))
    with suppress(Unavailable):  # a later asker stores it
        await known.get((rules, day, deal), lambda: keep(deal))
    return deal


class _NotStored(Exception):
    """Not a result, which would be remembered."""


def _stored(tx: Tx, game: str, day: date) -> int:
    if (deal := dailies.find(tx, game, day)) is None:
        raise _NotStored
    return deal


def day_of(tx: Tx, game: str, deal: int) -> date | None:
    """If that deal is a daily."""
    day = day_in(deal)
    return day if day and dailies.find(tx, game, day) == deal else None


async def find_day(caller: Caller, rules: Solitaire, deal: int) -> date | None:
    """Most numbers spell no date, and need no look in the database."""
    return day_in(deal) and await caller.machinery.database.read(day_of, rules.slug, deal)


def days_of(tx: Tx, deals: Iterable[tuple[str, int]]) -> dict[tuple[str, int], date]:
    """Those that are dailies."""
    return {one: day for one in set(deals) if (day := day_of(tx, *one))}


def others(tx: Tx, saved: SavedGame) -> Others:
    assert saved.result
    totals, own = dailies.totals(tx, saved.game, int(saved.deal)), saved.result
    totals[own.cards_left, own.clean] -= 1
    return Others(
        totals.total(),
        totals[0, 0] + totals[0, 1],
        sum(
            n
            for (left, clean), n in totals.items()
            if (left, -clean) > (own.cards_left, -own.clean)
        ),
    )


def calendar(tx: Tx, token: str, rules: Solitaire, day: date) -> tuple[dict[date, str], Today]:
    """Each day that they have played, as "won", "lost" or "started"; and how they stand."""
    player = find_player(tx, token)
    days = dailies.outcomes(tx, player.id, rules.slug, FIRST_DAY, date.max) if player else {}
    return days, standing(tx, player, rules, day)


def standing(tx: Tx, player: Player | None, rules: Solitaire, day: date) -> Today:
    """On that day of theirs. It reads little further back than the streak goes."""
    if player is None:
        return Today(rules, "open", 0)
    span = 8
    while True:
        first = max(day - span * _A_DAY, FIRST_DAY)
        outcomes = dailies.outcomes(tx, player.id, rules.slug, first, day)
        state = outcomes.get(day, "open")
        if state == "lost" and _can_still_win(tx, player, rules, day):
            state = "rescue"
        last, streak = day if state in ("won", "lost") else day - _A_DAY, 0
        while outcomes.get(last) == "won":
            last, streak = last - _A_DAY, streak + 1
        if last >= first or first == FIRST_DAY:
            return Today(rules, state, streak)
        span *= 8


def _can_still_win(tx: Tx, player: Player, rules: Solitaire, day: date) -> bool:
    saved = games.find(tx, player.id, rules.slug, dailies.find(tx, rules.slug, day) or 0)
    return bool(saved and results.can_rescue(player, saved))


def every_game(tx: Tx, token: str, day: date) -> dict[str, Today]:
    player = find_player(tx, token)
    skilled = (rules for rules in GAMES.values() if rules.takes_skill)
    return {rules.slug: standing(tx, player, rules, day) for rules in skilled}
