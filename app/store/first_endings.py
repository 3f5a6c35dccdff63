"""What each result says of its player's skill: how hard the deal was, and how it first ended."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert, select

from app.store.schema import first_endings, games
from app.store.transaction import Tx


class FirstEnding(NamedTuple):
    ease: int
    level: str
    rated_as: str


class ForRating(NamedTuple):
    """A result that counts for the rating, or may do. Until that is known, `rated_as` is None."""

    game_id: int
    ease: int
    rated_as: str | None


_FOR_RATING = (
    select(games.c.id, *first_endings.c["ease", "rated_as"])
    .select_from(games.outerjoin(first_endings))
    .where(games.c.player_id == bindparam("player"), games.c.game == bindparam("game"))
    .where(games.c.result_place > bindparam("after"), games.c.rules_version == bindparam("version"))
    .where(first_endings.c.rated_as.is_distinct_from(""))
    .order_by(games.c.result_place.desc())
    .limit(bindparam("most"))
)
_ADD = insert(first_endings)
_FORGET = first_endings.delete().where(
    first_endings.c.game_id.in_(bindparam("ids", expanding=True))
)


def for_rating(
    tx: Tx, player_id: int, game: str, version: int, after: int, most: int
) -> list[ForRating]:
    """Return the latest such results that are placed after `after`, the latest first."""
    which = {"player": player_id, "game": game, "version": version, "after": after, "most": most}
    return list(map(ForRating._make, tx.all(_FOR_RATING, **which)))


def save(tx: Tx, game_id: int, ending: FirstEnding) -> None:
    forget(tx, [game_id])
    tx.run(_ADD, game_id=game_id, **ending._asdict())


def forget(tx: Tx, game_ids: list[int]) -> None:
    tx.run(_FORGET, ids=game_ids)
