"""Each result's score; and the best score, fewest moves and time played, in the figures."""

import sqlalchemy as sa
from alembic import op

from app.engine.catalogue import GAMES
from app.engine.game import Game

revision = "0012"
down_revision = "0011"

_SCORED = sa.text(
    "SELECT id, game, deal, log, result_length, lost_at FROM games"
    " WHERE game IN ('klondike', 'klondike-3') AND rules_version = 1 AND result IS NOT NULL"
    " AND id > :after ORDER BY id LIMIT 500"
)
# The results that a row of figures counts.
_COUNTED = (
    "FROM games JOIN players ON players.id = games.player_id"
    " WHERE games.player_id = stats.player_id AND stats.game IN ('', games.game)"
    " AND result_place > reset_place"
)


def _score(game: str, deal: str, log: str, length: int, lost_at: float | None) -> int | None:
    """Of a rescued game, the higher of its loss's and its win's."""
    if (rules := GAMES[game]).version != 1:
        return None
    replays = [Game.replay] if lost_at is None else [Game.replay, Game.at_first_ending]
    return max(replay(rules, int(deal), log.split()[:length]).score or 0 for replay in replays)


def upgrade() -> None:
    op.add_column("games", sa.Column("result_score", sa.Integer))
    op.add_column("stats", sa.Column("fewest_moves", sa.Integer))
    op.add_column("stats", sa.Column("best_score", sa.Integer))
    op.add_column("stats", sa.Column("seconds", sa.Integer, nullable=False, server_default="0"))
    connection, after = op.get_bind(), 0
    while rows := connection.execute(_SCORED, {"after": after}).all():
        scores = [{"id": row.id, "score": _score(*row[1:])} for row in rows]
        connection.execute(sa.text("UPDATE games SET result_score = :score WHERE id = :id"), scores)
        after = rows[-1].id
    op.execute(
        f"UPDATE stats SET best_score = (SELECT MAX(result_score) {_COUNTED}),"
        f" fewest_moves = (SELECT MIN(result_moves) {_COUNTED} AND result = 'won'),"
        f" seconds = (SELECT COALESCE(SUM(ROUND(result_seconds)), 0) {_COUNTED})"
    )
