"""How large a database is and how much it is used, found without changing it."""

import os
from pathlib import Path
from typing import Any, NamedTuple, cast

from sqlalchemy import Connection, event, func, inspect, select, union

from app.store.connect import (
    existing_sqlite_file,
    open_engine,
    place_of,
    sqlite_file,
    whole_database,
)
from app.store.errors import StoreError
from app.store.migrate import is_up_to_date
from app.store.schema import exercises, games, members, players


class Counts(NamedTuple):
    today: int
    this_week: int
    in_all: int


class Status(NamedTuple):
    place: str
    size: int  # bytes
    players: Counts
    games: Counts


def read_status(url: str, today: float, this_week: float) -> Status:
    """Count in one snapshot, which holds up no write. The times are when those spans began."""
    file = existing_sqlite_file(url) if sqlite_file(url) else None
    engine = open_engine(url, make=False)
    if file:
        event.listen(engine, "do_connect", _only_to_read)
    with whole_database(engine, write=False) as connection:
        _check_schema(connection)
        if file:
            size = sum(part.stat().st_size for part in (file, _log_of(file)) if part.exists())
        else:
            # The server has just answered, and counting millions of games may rightly take long.
            cast(Any, connection.connection.driver_connection).lift_time_limits()
            size = connection.scalar(select(func.pg_database_size(func.current_database()))) or 0
        spans = today, this_week
        return Status(
            place_of(engine), size, _players(connection, *spans), _games(connection, *spans)
        )


def _log_of(file: Path) -> Path:
    return Path(f"{os.path.realpath(file)}-wal")


def _only_to_read(_dialect: object, _record: object, args: list[str], options: Any) -> None:
    """Have SQLite open the file so that it and its folder stay as they are.

    With a log there, the last connection to close would copy it in, unless it is read-only.
    With none, a read-only connection would leave an empty one behind.
    """
    file = Path(args[0])
    args[0] = f"{file.as_uri()}?mode={'ro' if _log_of(file).exists() else 'rw'}"
    options["uri"] = True


def _check_schema(connection: Connection) -> None:
    if is_up_to_date(connection):
        return
    place = place_of(connection.engine)
    if not all(map(inspect(connection).has_table, ("alembic_version", players.name))):
        raise StoreError(f"{place} has none of Monte's tables. Is MONTE_DATABASE_URL right?")
    raise StoreError(
        f"{place} is from an older release of Monte, and has been left untouched. "
        "Back it up; then monte serve upgrades it."
    )


def _players(connection: Connection, today: float, this_week: float) -> Counts:
    """Count every record, and those that were made or played with in each span."""
    doings = (
        (players.c.id, players.c.created_at),
        (games.c.player_id, games.c.played_at),
        (exercises.c.player_id, exercises.c.played_at),
        (members.c.player_id, members.c.joined_at),
    )

    def since(start: float) -> int:
        active = union(*(select(who).where(when >= start) for who, when in doings)).subquery()
        return connection.execute(select(func.count(active.c[0]))).scalar_one()

    in_all = connection.execute(select(func.count()).select_from(players)).scalar_one()
    return Counts(since(today), since(this_week), in_all)


def _games(connection: Connection, today: float, this_week: float) -> Counts:
    """Count the solitaire games that are not practice, and those last played in each span."""
    counts = select(
        func.count().filter(games.c.played_at >= today),
        func.count().filter(games.c.played_at >= this_week),
        func.count(),
    ).where(games.c.attempt == 0)
    return Counts(*connection.execute(counts).one())
