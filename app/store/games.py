"""Saved solitaire games."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, insert, select, tuple_, update

from app.store.schema import games
from app.store.transaction import Row, Tx


class Result(NamedTuple):
    outcome: str  # "won" or "lost"
    at: float
    place: int
    length: int
    seconds: float
    moves: int
    cards_left: int
    clean: int
    score: int | None = None  # after a rescue, the higher of the loss's and the win's

    @property
    def won(self) -> bool:
        return self.outcome == "won"


class SavedGame(NamedTuple):
    id: int
    game: str
    deal: str
    attempt: int
    rules_version: int
    log: str
    started_at: float
    played_at: float
    seconds: float
    shown_at: float | None = None
    lost_at: float | None = None
    lost_seconds: float | None = None
    result: Result | None = None


_OWN_COLUMNS = SavedGame._fields[:-1]
_RESULT_COLUMNS = ("result", *(f"result_{field}" for field in Result._fields[1:]))

COLUMNS = (*games.c[_OWN_COLUMNS], *games.c[_RESULT_COLUMNS])

_ALL = select(*COLUMNS)
_THEIRS = _ALL.where(games.c.player_id == bindparam("player"))
_COUNTED = _THEIRS.where(games.c.attempt == 0)
_OF_GAME = games.c.game == bindparam("game")
_FIND = _THEIRS.where(
    _OF_GAME, games.c.deal == bindparam("deal"), games.c.attempt == bindparam("attempt")
)
_ATTEMPTS = _THEIRS.where(_OF_GAME, games.c.deal == bindparam("deal")).order_by(games.c.attempt)
_BY_ID = _ALL.where(games.c.id == bindparam("saved"))
_ENTRIES = func.length(games.c.log) - func.length(func.replace(games.c.log, " ", "")) + 1
_UNFINISHED = (
    _COUNTED.where(games.c.result_place.is_(None), bindparam("full_at") > _ENTRIES)
    .where(tuple_(games.c.game, games.c.rules_version).in_(bindparam("rules", expanding=True)))
    .order_by(games.c.played_at.desc(), games.c.id.desc())
    .limit(bindparam("most"))
)
_RECENT = (
    _THEIRS.where(games.c.result_place > bindparam("after"))
    .order_by(games.c.result_place.desc())
    .limit(bindparam("most"))
)
_RECENT_OF_GAME = _RECENT.where(_OF_GAME)
_CARDS_LEFT = _RECENT.with_only_columns(games.c.result_cards_left)
_CARDS_LEFT_OF_GAME = _CARDS_LEFT.where(_OF_GAME)
_LAST_BEFORE = _RECENT.with_only_columns(games.c.result_place).where(
    games.c.result_place <= bindparam("last"),
    # A result that is dated after now was stored before the server's clock was set back.
    (games.c.result_at <= bindparam("when")) | (games.c.result_at > bindparam("now")),
)
_MAKE_ROOM = (
    update(games)
    .where(games.c.player_id == bindparam("player"), games.c.result_place >= bindparam("first"))
    .values(result_place=games.c.result_place + 1)
)
_OUTCOMES = (
    select(games.c.game, games.c.result)
    .where(games.c.player_id == bindparam("player"), games.c.result_place > bindparam("after"))
    .order_by(games.c.result_place)
)
_STARTED_BEFORE = (
    _THEIRS.where(games.c.id < bindparam("before"))
    .order_by(games.c.id.desc())
    .limit(bindparam("most"))
)
_IDS = select(games.c.id).where(games.c.player_id == bindparam("player"))
_IDS_IN_ORDER = {
    False: _IDS.order_by(games.c.id),
    True: _IDS.order_by(*games.c["started_at", "id"]),
}
_LISTED = games.c.id.in_(bindparam("ids", expanding=True))
# The player is compared afterwards, or SQLite would go through all their games by that index.
_BY_IDS = _ALL.add_columns(games.c.player_id).where(_LISTED)
_DELETE = games.delete().where(_LISTED)
_ADD = insert(games).returning(games.c.id)
_SAVE = update(games).where(games.c.id == bindparam("saved"))


def saved_in(row: Row) -> SavedGame:
    """Read a saved game from a row that begins with `COLUMNS`."""
    own, result = row[: len(_OWN_COLUMNS)], row[len(_OWN_COLUMNS) : len(COLUMNS)]
    return SavedGame._make((*own, Result(*result) if result[0] else None))


def find(tx: Tx, player_id: int, game: str, deal: int, attempt: int = 0) -> SavedGame | None:
    row = tx.first(_FIND, player=player_id, game=game, deal=str(deal), attempt=attempt)
    return saved_in(row) if row else None


def attempts(tx: Tx, player_id: int, game: str, deal: int) -> list[SavedGame]:
    """Return the player's games of a deal: the one that counts, then any kept as practice."""
    return list(map(saved_in, tx.all(_ATTEMPTS, player=player_id, game=game, deal=str(deal))))


def by_id(tx: Tx, game_id: int) -> SavedGame:
    (row,) = tx.all(_BY_ID, saved=game_id)
    return saved_in(row)


def unfinished(
    tx: Tx, player_id: int, versions: dict[str, int], most: int, full_at: int
) -> list[SavedGame]:
    """Return games with no result and under `full_at` entries, the latest played first."""
    rules = list(versions.items())
    rows = tx.all(_UNFINISHED, player=player_id, rules=rules, most=most, full_at=full_at)
    return list(map(saved_in, rows))


def recent(tx: Tx, player_id: int, game: str | None, after: int, most: int) -> list[SavedGame]:
    """Return the games whose results are placed after `after`, the latest first."""
    statement = _RECENT_OF_GAME if game else _RECENT
    return list(
        map(saved_in, tx.all(statement, player=player_id, game=game, after=after, most=most))
    )


def cards_left(tx: Tx, player_id: int, game: str | None, after: int, most: int) -> Iterator[int]:
    """Yield the cards left in each of the results that `recent` returns."""
    statement = _CARDS_LEFT_OF_GAME if game else _CARDS_LEFT
    rows = tx.each(statement, player=player_id, game=game, after=after, most=most)
    return (row[0] for row in rows)


def last_place_before(tx: Tx, player_id: int, places: range, when: float, now: float) -> int:
    """Find the last of `places` whose result was reached by `when`, else the one before them."""
    bounds = {"after": places.start - 1, "last": places.stop - 1, "most": 1}
    place: int | None = tx.value(_LAST_BEFORE, player=player_id, when=when, now=now, **bounds)
    return place or places.start - 1


def make_room(tx: Tx, player_id: int, place: int) -> None:
    """Moves the result at that place, and every later one, on by one."""
    tx.run(_MAKE_ROOM, player=player_id, first=place)


def outcomes(tx: Tx, player_id: int, after: int) -> Sequence[Row]:
    """Return the game and the outcome of each result that is placed after `after`, in order."""
    return tx.all(_OUTCOMES, player=player_id, after=after)


def started_before(tx: Tx, player_id: int, game_id: int | None, most: int) -> list[SavedGame]:
    rows = tx.all(_STARTED_BEFORE, player=player_id, before=game_id or 2**62, most=most)
    return list(map(saved_in, rows))


def ids_of(tx: Tx, player_id: int, *, by_start: bool) -> list[int]:
    return [row[0] for row in tx.each(_IDS_IN_ORDER[by_start], player=player_id)]


def by_ids(tx: Tx, player_id: int, ids: list[int]) -> dict[int, SavedGame]:
    """Return those of these games that are the player's, by id."""
    return {row[0]: saved_in(row) for row in tx.all(_BY_IDS, ids=ids) if row[-1] == player_id}


def delete(tx: Tx, ids: list[int]) -> None:
    tx.run(_DELETE, ids=ids)


def add(
    tx: Tx, player_id: int, game: str, deal: int, rules_version: int, now: float, attempt: int = 0
) -> SavedGame:
    saved = SavedGame(0, game, str(deal), attempt, rules_version, "", now, now, 0.0)
    values = {column: getattr(saved, column) for column in _OWN_COLUMNS[1:]}
    game_id = tx.value(_ADD, player_id=player_id, **values)
    return saved._replace(id=game_id)


def save_log(tx: Tx, saved: SavedGame, cards_left: int) -> None:
    times = {"played_at": saved.played_at, "seconds": saved.seconds}
    tx.run(_SAVE, saved=saved.id, log=saved.log, cards_left=cards_left, **times)


def mark_shown(tx: Tx, game_id: int, when: float) -> None:
    tx.run(_SAVE, saved=game_id, shown_at=when)


def keep_loss(tx: Tx, game_id: int, loss: Result) -> None:
    """Note when a game was lost, and its time, before a rescue replaces the result."""
    tx.run(_SAVE, saved=game_id, lost_at=loss.at, lost_seconds=loss.seconds)


def save_result(tx: Tx, game_id: int, result: Result) -> None:
    tx.run(_SAVE, saved=game_id, **dict(zip(_RESULT_COLUMNS, result, strict=True)))
