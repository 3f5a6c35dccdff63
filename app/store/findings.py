"""What reviews found. A finding is kept with its game, so that it is searched for only once."""

from typing import NamedTuple

from sqlalchemy import and_, bindparam, func, insert, select

from app.store.schema import findings, first_endings, games
from app.store.transaction import Tx


class SavedFinding(NamedTuple):
    length: int
    cause: str
    mistake: str
    review: str


class Assessed(NamedTuple):
    """A result, with what has been worked out about it. What has yet to be is None."""

    game_id: int
    outcome: str
    level: str | None
    rated_as: str | None
    cause: str | None
    mistake: str | None


_OF_GAME = findings.c.game_id == bindparam("saved")
_REVIEW = select(findings.c.review).where(_OF_GAME, findings.c.length == bindparam("entries"))
_ADD, _DROP = insert(findings), findings.delete().where(_OF_GAME)
_IS_OF_RESULT = and_(findings.c.game_id == games.c.id, findings.c.length == games.c.result_length)
_ASSESSED = select(
    *games.c["id", "result"],
    *first_endings.c["level", "rated_as"],
    func.nullif(findings.c.cause, ""),
    findings.c.mistake,
).select_from(games.outerjoin(first_endings).outerjoin(findings, _IS_OF_RESULT))
_LISTED = _ASSESSED.where(games.c.id.in_(bindparam("ids", expanding=True)))
_RECENT = (
    _ASSESSED.where(games.c.player_id == bindparam("player"), games.c.game == bindparam("game"))
    .where(games.c.result_place > bindparam("after"), games.c.rules_version == bindparam("version"))
    .order_by(games.c.result_place.desc())
    .limit(bindparam("most"))
)


def review_of(tx: Tx, game_id: int, length: int) -> str | None:
    """Return the stored review of a game's first `length` entries, if there is one."""
    review: str | None = tx.value(_REVIEW, saved=game_id, entries=length)
    return review


def save(tx: Tx, game_id: int, finding: SavedFinding) -> None:
    tx.run(_DROP, saved=game_id)
    tx.run(_ADD, game_id=game_id, **finding._asdict())


def assessed(tx: Tx, game_ids: list[int]) -> dict[int, Assessed]:
    return {row[0]: Assessed(*row) for row in tx.all(_LISTED, ids=game_ids)}


def recent(
    tx: Tx, player_id: int, game: str, version: int, after: int, most: int
) -> list[Assessed]:
    """Return the latest results of a game that are placed after `after`, the latest first."""
    which = {"player": player_id, "game": game, "version": version, "after": after, "most": most}
    return list(map(Assessed._make, tx.all(_RECENT, **which)))
