"""Shared replays. Each is a game up to one of its results, so later play can't change it."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert, select

from app.store.games import Result
from app.store.schema import games, replays
from app.store.transaction import Tx


class SavedReplay(NamedTuple):
    player_id: int
    game: str
    deal: str
    rules_version: int
    log: str  # the game's whole log, of which `length` entries are the replay
    length: int
    seconds: float


_FIND = (
    select(
        *games.c["player_id", "game", "deal", "rules_version", "log"],
        replays.c.length,
        replays.c.seconds,
    )
    .join_from(replays, games)
    .where(replays.c.code == bindparam("code"))
)
_CODE = select(replays.c.code).where(
    replays.c.game_id == bindparam("saved"), replays.c.length == bindparam("entries")
)
_CODES = (
    select(replays.c.game_id, replays.c.code)
    .where(replays.c.game_id.in_(bindparam("ids", expanding=True)))
    .order_by(replays.c.length)
)
_ADD = insert(replays)


def find(tx: Tx, code: str) -> SavedReplay | None:
    row = tx.first(_FIND, code=code)
    return SavedReplay(*row) if row else None


def code_of(tx: Tx, game_id: int, result: Result) -> str | None:
    code: str | None = tx.value(_CODE, saved=game_id, entries=result.length)
    return code


def codes_by_game(tx: Tx, game_ids: list[int]) -> dict[int, list[str]]:
    """Return the codes of each of these games' replays, the oldest first."""
    found: dict[int, list[str]] = {}
    for game_id, code in tx.all(_CODES, ids=game_ids):
        found.setdefault(game_id, []).append(code)
    return found


def add(tx: Tx, code: str, game_id: int, result: Result) -> None:
    tx.run(_ADD, code=code, game_id=game_id, length=result.length, seconds=result.seconds)
