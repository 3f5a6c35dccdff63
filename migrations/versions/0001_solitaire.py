"""Players, their tokens, their solitaire games and their figures."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def player(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", Id, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", Id, primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("latest_place", sa.Integer, nullable=False),
        sa.Column("reset_place", sa.Integer, nullable=False),
        sa.Column("preferences", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text, primary_key=True),
        player(),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_index("tokens_by_player", "tokens", ["player_id"])
    op.create_table(
        "games",
        sa.Column("id", Id, primary_key=True),
        player(),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("deal", sa.Text, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("played_at", sa.Double, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("result", sa.Text),
        sa.Column("result_at", sa.Double),
        sa.Column("result_place", sa.Integer),
        sa.Column("result_length", sa.Integer),
        sa.Column("result_seconds", sa.Double),
        sa.Column("result_moves", sa.Integer),
        sa.Column("result_cards_left", sa.Integer),
        sa.Column("result_clean", sa.Integer),
        sa.UniqueConstraint("player_id", "game", "deal", "attempt", name="one_game_a_deal"),
    )
    op.create_index("games_by_place", "games", ["player_id", "result_place"])
    op.create_table(
        "stats",
        player(primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.Column("current_streak", sa.Integer, nullable=False),
        sa.Column("best_streak", sa.Integer, nullable=False),
        sa.Column("clean_wins", sa.Integer, nullable=False),
        sa.Column("broken_streak", sa.Integer, nullable=False),
        sa.Column("fastest_clean", sa.Double),
    )
