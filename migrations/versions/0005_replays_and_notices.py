"""Replay links that never change, when a loss became final, and notices for a device."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "replays",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("game_id", Id, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.UniqueConstraint("game_id", "length", name="one_replay_a_result"),
    )
    op.execute(
        "INSERT INTO replays (code, game_id, length, seconds)"
        " SELECT replay_code, id, result_length, result_seconds FROM games"
        " WHERE replay_code IS NOT NULL"
    )
    op.drop_index("games_by_replay_code", "games")
    op.drop_column("games", "replay_code")

    # The moment was not stored. The result's is the earliest that it can have been.
    op.add_column("games", sa.Column("shown_at", sa.Double))
    op.execute("UPDATE games SET shown_at = COALESCE(result_at, played_at) WHERE shown_a_win = 1")
    op.drop_column("games", "shown_a_win")

    op.create_table(
        "notices",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("player_id", Id, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
    )
    op.create_index("notices_by_player", "notices", ["player_id"])
