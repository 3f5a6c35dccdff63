"""Let a puzzle begin part of the way through any deal, and remember the win that its hints show."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    for name in ("moves", "losing_move", "mistake_kind", "win"):
        op.add_column("exercises", sa.Column(name, sa.Text, nullable=False, server_default=""))
