"""Store no name for those who gave none at a table. They were stored as "Guest", in English."""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.execute("UPDATE members SET name = '' WHERE name = 'Guest'")
