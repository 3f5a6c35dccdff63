"""What is worked out about each result: what it says of the player, and what its review found."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def _game() -> sa.Column[int]:
    kind = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", kind, game, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "first_endings",
        _game(),
        sa.Column("ease", sa.Integer, nullable=False),
        sa.Column("level", sa.Text, nullable=False),
        sa.Column("rated_as", sa.Text, nullable=False),
    )
    op.create_table(
        "findings",
        _game(),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("mistake", sa.Text, nullable=False),
        sa.Column("review", sa.Text, nullable=False),
    )
