"""Which deal belongs to which day, and how players did on it."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from sqlalchemy import and_, bindparam, insert, select, text

from app.store.games import COLUMNS, SavedGame, saved_in
from app.store.locks import lock
from app.store.schema import challengers, dailies, daily_results, games
from app.store.transaction import Tx

# A daily's number is its date and two digits. Results are totalled for every number that long,
# because a deal can be played before anyone has asked which day's it is.
_DIGITS = 10

_FIND = select(dailies.c.deal).where(
    dailies.c.game == bindparam("game"), dailies.c.day == bindparam("day")
)
_ADD = insert(dailies)
_THEIRS = (games.c.player_id == bindparam("player"), games.c.attempt == 0)
_OUTCOMES = (
    select(games.c.result, dailies.c.day)
    .join_from(dailies, games, and_(games.c.game == dailies.c.game, games.c.deal == dailies.c.deal))
    .where(*_THEIRS, games.c.game == bindparam("game"))
    .where(games.c.deal.between(bindparam("lowest"), bindparam("highest")))
)
_BETWEEN = select(*dailies.c["game", "deal", "day"]).where(
    dailies.c.game.in_(bindparam("slugs", expanding=True)),
    dailies.c.day.between(bindparam("first"), bindparam("last")),
)
_OF_MEMBERS = (
    select(games.c.player_id, games.c.cards_left, *COLUMNS)
    .join_from(challengers, games, games.c.player_id == challengers.c.player_id)
    .where(challengers.c.group_id == bindparam("group"), challengers.c.removed == 0)
    .where(challengers.c.shares_dailies == 1, games.c.game == bindparam("game"))
    .where(games.c.deal.in_(bindparam("deals", expanding=True)))
)
_TOTALS = select(*daily_results.c["cards_left", "clean", "players"]).where(
    daily_results.c.game == bindparam("game"), daily_results.c.deal == bindparam("deal")
)
# As text, because SQLAlchemy has a separate upsert for each database.
_RECOUNT = text(
    "INSERT INTO daily_results (game, deal, cards_left, clean, players)"
    " VALUES (:game, :deal, :cards_left, :clean, :change)"
    " ON CONFLICT (game, deal, cards_left, clean)"
    " DO UPDATE SET players = daily_results.players + excluded.players"
)

# A result as it is totalled: the game, the deal, the cards left, and whether it was clean.
Mark = tuple[str, str, int, int]


def find(tx: Tx, game: str, day: date) -> int | None:
    deal = tx.value(_FIND, game=game, day=day.isoformat())
    return int(deal) if deal else None


def add(tx: Tx, game: str, day: date, deal: int) -> None:
    lock(tx, f"daily {game} {day}")
    if find(tx, game, day) is None:
        tx.run(_ADD, game=game, day=day.isoformat(), deal=str(deal))


def outcomes(tx: Tx, player_id: int, game: str, first: date, last: date) -> dict[date, str]:
    lowest, highest = f"{first:%Y%m%d}00", f"{last:%Y%m%d}99"
    rows = tx.all(_OUTCOMES, player=player_id, game=game, lowest=lowest, highest=highest)
    return {date.fromisoformat(day): result or "started" for result, day in rows}


def between(tx: Tx, slugs: list[str], first: date, last: date) -> dict[str, dict[str, date]]:
    """Return the day of each daily that is known from one day to another, by game and deal."""
    found: dict[str, dict[str, date]] = {}
    for game, deal, day in tx.all(_BETWEEN, slugs=slugs, first=str(first), last=str(last)):
        found.setdefault(game, {})[deal] = date.fromisoformat(day)
    return found


def shared_in_group(
    tx: Tx, group_id: int, game: str, deals: list[str]
) -> list[tuple[int, int | None, SavedGame]]:
    """Return the games of those members who share their dailies, with the player and cards left."""
    rows = tx.all(_OF_MEMBERS, group=group_id, game=game, deals=deals)
    return [(row[0], row[1], saved_in(row[2:])) for row in rows]


def totals(tx: Tx, game: str, deal: int) -> Counter[tuple[int, int]]:
    """Count the players, by the cards that they left and whether they won cleanly."""
    rows = tx.all(_TOTALS, game=game, deal=str(deal))
    return Counter({(cards_left, clean): players for cards_left, clean, players in rows})


def marks_in(saved: SavedGame) -> list[Mark]:
    """Return the game's result as it is totalled, in a list that is empty if it is not."""
    if saved.result is None or len(saved.deal) != _DIGITS:
        return []
    return [(saved.game, saved.deal, saved.result.cards_left, saved.result.clean)]


def recount(tx: Tx, before: Iterable[Mark], after: Iterable[Mark]) -> None:
    changes = Counter(after)
    changes.subtract(before)
    # In one order, or two writers could each hold a row that the other wants.
    for (game, deal, cards_left, clean), change in sorted(changes.items()):
        if change:
            tx.run(
                _RECOUNT, game=game, deal=deal, cards_left=cards_left, clean=clean, change=change
            )
