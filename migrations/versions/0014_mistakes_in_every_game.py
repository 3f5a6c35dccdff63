"""Let a puzzle begin part of the way through any deal, and remember the win that its hints show."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    for name in ("moves", "losing_move", "win"):
        op.add_column("exercises", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.add_column(
        "exercises", sa.Column("win_from", sa.Integer, nullable=False, server_default="0")
    )
