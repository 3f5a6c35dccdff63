"""When the figures were last reset, so that a late result can be put before or after that."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("players", sa.Column("reset_at", sa.Double, nullable=False, server_default="0"))
