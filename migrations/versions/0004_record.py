"""Private links, resetting the Spanish Monte figures, and indexes for long records."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("links_replaced", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("members", sa.Column("counted", sa.Integer, nullable=False, server_default="1"))
    op.create_index("games_by_game_and_place", "games", ["player_id", "game", "result_place"])
    op.create_index("games_by_start", "games", ["player_id", "id"])
