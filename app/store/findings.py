"""What reviews found. A finding is kept with its game, so that it is searched for only once."""

from sqlalchemy import bindparam, select

from app.store.schema import findings, games
from app.store.transaction import Tx

_KINDS = (
    select(games.c.game, games.c.deal, findings.c.mistake)
    .join_from(games, findings)
    .where(games.c.player_id == bindparam("player"), games.c.attempt == 0, findings.c.mistake != "")
)


def kinds_of_mistakes(tx: Tx, player_id: int) -> dict[tuple[str, str], str]:
    """Return the kind of each mistake that lost one of the player's games, by game and deal."""
    return {(game, deal): kind for game, deal, kind in tx.all(_KINDS, player=player_id)}
