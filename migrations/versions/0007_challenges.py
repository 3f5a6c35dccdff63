"""Challenges, the time of a loss that was rescued, and running totals for the daily deals."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _part_of(table: str, column: str, *, primary_key: bool = True) -> sa.Column[int]:
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(column, Id, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.add_column("games", sa.Column("lost_at", sa.Double))
    op.add_column("games", sa.Column("lost_seconds", sa.Double))

    op.create_table(
        "daily_results",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("deal", sa.Text, primary_key=True),
        sa.Column("cards_left", sa.Integer, primary_key=True),
        sa.Column("clean", sa.Integer, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
    )
    op.execute(
        "INSERT INTO daily_results (game, deal, cards_left, clean, players)"
        " SELECT game, deal, result_cards_left, result_clean, COUNT(*) FROM games"
        " WHERE attempt = 0 AND result IS NOT NULL AND LENGTH(deal) = 10"
        " GROUP BY game, deal, result_cards_left, result_clean"
    )
    op.drop_index("games_by_deal", "games")

    op.create_table(
        "challenge_groups",
        sa.Column("id", Id, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("maker_id", Id, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("arrivals", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_index("groups_by_maker", "challenge_groups", ["maker_id"])
    op.create_table(
        "challengers",
        _part_of("challenge_groups", "group_id"),
        _part_of("players", "player_id"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("removed", sa.Integer, nullable=False),
    )
    op.create_index("challengers_by_player", "challengers", ["player_id"])
    op.create_table(
        "challenges",
        sa.Column("code", sa.Text, primary_key=True),
        _part_of("challenge_groups", "group_id", primary_key=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("deal", sa.Text, nullable=False),
        sa.UniqueConstraint("group_id", "round", name="one_challenge_a_round"),
    )
    op.create_table(
        "entries",
        sa.Column(
            "code", sa.Text, sa.ForeignKey("challenges.code", ondelete="CASCADE"), primary_key=True
        ),
        _part_of("players", "player_id"),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("seen", sa.Integer, nullable=False),
        sa.Column("game_id", Id, sa.ForeignKey("games.id", ondelete="CASCADE")),
        sa.Column("length", sa.Integer),
        sa.Column("cards_left", sa.Integer),
        sa.Column("hints", sa.Integer),
        sa.Column("undos", sa.Integer),
        sa.Column("restarts", sa.Integer),
        sa.Column("moves", sa.Integer),
        sa.Column("seconds", sa.Double),
        sa.Column("rescued", sa.Integer),
        sa.Column("score", sa.BigInteger),
        sa.Column("arrived", sa.Integer),
    )
    op.create_index("entries_by_player", "entries", ["player_id", "joined_at"])
    op.create_index("entries_by_game", "entries", ["game_id"])
    op.create_index("entries_by_score", "entries", ["code", "score"])
    op.create_index("entries_by_arrival", "entries", ["code", "arrived"])
