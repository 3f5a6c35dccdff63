"""Each player's running figures: a row for each game, and one overall."""

from sqlalchemy import bindparam, insert, select, update

from app.engine.figures import Figures
from app.store.schema import stats
from app.store.transaction import Tx

OVERALL = ""

_THEIRS = stats.c.player_id == bindparam("player")
_FIND = select(stats.c.game, *stats.c[Figures._fields]).where(_THEIRS)
_CLEAR = stats.delete().where(_THEIRS)
_ADD = insert(stats)
_SAVE = update(stats).where(_THEIRS, stats.c.game == bindparam("of_game"))


def find(tx: Tx, player_id: int) -> dict[str, Figures]:
    """Return a player's figures, by game. A game with no result has no entry."""
    return {row[0]: Figures(*row[1:]) for row in tx.all(_FIND, player=player_id)}


def save(tx: Tx, player_id: int, game: str, figures: Figures) -> None:
    if not tx.run(_SAVE, player=player_id, of_game=game, **figures._asdict()):
        tx.run(_ADD, player_id=player_id, game=game, **figures._asdict())


def clear(tx: Tx, player_id: int) -> None:
    tx.run(_CLEAR, player=player_id)
