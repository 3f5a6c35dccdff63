"""Merges and deletions in steps, the removal of idle tables, and the health check's row."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def key(name: str, of: str) -> sa.Column[int]:
    owner = sa.ForeignKey(of, ondelete="CASCADE")
    return sa.Column(name, Id, owner, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.add_column("players", sa.Column("merging_into", Id))
    op.create_table(
        "merges",
        key("owner_id", "players.id"),
        sa.Column("other_id", Id, nullable=False),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("outcome", sa.Text),
    )
    op.create_table(
        "merge_steps",
        key("owner_id", "merges.owner_id"),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("changes", sa.Text, nullable=False),
    )
    op.create_table("deletions", key("player_id", "players.id"))
    op.create_table("health", sa.Column("filler", sa.Text, nullable=False))

    # When a table was last used was not stored, so each one's time starts now.
    op.add_column("tables", sa.Column("touched_at", sa.Double))
    op.execute(sa.text("UPDATE tables SET touched_at = :now").bindparams(now=time.time()))
    op.create_index("tables_by_touch", "tables", ["touched_at"])
    op.create_index("tables_by_rematch", "tables", ["rematch"])

    # SQLite's constraint has no name, so it is given the one that PostgreSQL chose.
    names = {"fk": "%(table_name)s_%(column_0_name)s_fkey"}
    with op.batch_alter_table("members", naming_convention=names) as members:
        members.drop_constraint("members_code_fkey", type_="foreignkey")
