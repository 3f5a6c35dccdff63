"""Spanish Monte tables, their logs and their members."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def of_table() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.code", ondelete="CASCADE")
    return sa.Column("code", sa.Text, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("deadline", sa.Double),
        sa.Column("rematch", sa.Text),
    )
    op.create_table(
        "table_log",
        of_table(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer),
        sa.Column("action", sa.Text, nullable=False),
    )
    op.create_table(
        "members",
        of_table(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("player_id", Id, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("coups_won", sa.Integer, nullable=False),
        sa.Column("outcome", sa.Text),
        sa.Column("gain", sa.Integer),
    )
    op.create_index("members_by_player", "members", ["player_id"])
