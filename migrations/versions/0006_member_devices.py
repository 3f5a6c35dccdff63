"""Which device plays a seat, for a record that has come to hold two at one table."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("members", sa.Column("device", sa.Text))
