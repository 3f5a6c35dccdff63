"""Replay links, losses made final, and daily deals."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("shown_a_win", sa.Integer, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("replay_code", sa.Text))
    op.create_index("games_by_replay_code", "games", ["replay_code"], unique=True)
    op.create_index("games_by_deal", "games", ["game", "deal"])
    op.create_table(
        "dailies",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("day", sa.Text, primary_key=True),
        sa.Column("deal", sa.Text, nullable=False),
    )
