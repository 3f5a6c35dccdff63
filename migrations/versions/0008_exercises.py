"""The lesson and the puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "exercises",
        sa.Column("player_id", Id, owner, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("number", sa.Text, primary_key=True),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("cells", sa.Text, nullable=False),
        sa.Column("stock", sa.Text, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
        sa.Column("played_at", sa.Double, nullable=False),
        sa.Column("solved_at", sa.Double),
        sa.Column("clean", sa.Integer, nullable=False),
    )
