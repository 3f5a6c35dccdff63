"""Groups that last: names, a game a round, races, short codes, and how far a game has got."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from app.engine.catalogue import GAMES
from app.engine.game import Game

revision = "0016"
down_revision = "0015"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

_UNDER_WAY = sa.text(
    "SELECT DISTINCT games.id, games.game, games.deal, rules_version, log FROM entries"
    " JOIN challenges ON challenges.code = entries.code"
    " JOIN games ON games.player_id = entries.player_id AND games.game = challenges.game"
    " AND games.deal = challenges.deal AND attempt = 0 WHERE entries.score IS NULL"
)


def _add(table: str, name: str, kind: Any, default: str | None) -> None:
    op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))


def upgrade() -> None:
    _add("challenge_groups", "title", sa.Text, "")
    for name in ("maker_watches", "maker_deals", "hides_ranking"):
        _add("challenge_groups", name, sa.Integer, "0")
    _add("challengers", "shares_dailies", sa.Integer, None)
    _add("challenges", "game", sa.Text, "")
    _add("challenges", "level", sa.Text, "")
    _add("challenges", "made_at", sa.Double, "0")
    _add("challenges", "maker_watched", sa.Integer, "0")
    _add("challenges", "starter", sa.Integer, None)
    for name in ("starter_here_at", "starts_at", "ended_at"):
        _add("challenges", name, sa.Double, None)
    _add("entries", "here_at", sa.Double, None)
    _add("entries", "wrong_sums", sa.Text, "")
    _add("games", "cards_left", sa.Integer, None)
    op.execute(
        "UPDATE challenges SET"
        " game = (SELECT game FROM challenge_groups WHERE id = challenges.group_id),"
        " made_at = COALESCE((SELECT MIN(joined_at) FROM entries WHERE code = challenges.code), 0)"
    )
    op.drop_column("challenge_groups", "game")
    group = sa.ForeignKey("challenge_groups.id", ondelete="CASCADE")
    op.create_table(
        "invitations",
        sa.Column("group_id", Id, group, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.UniqueConstraint("code", name="one_group_a_code"),
    )
    _count_cards_left()


def _count_cards_left() -> None:
    """Fill in the games that are under way in a challenge. Any other gets it with its next move."""
    database = op.get_bind()
    save = sa.text("UPDATE games SET cards_left = :left WHERE id = :id")
    for game_id, slug, deal, version, log in database.execute(_UNDER_WAY).all():
        if (rules := GAMES.get(slug)) and rules.version == version:
            left = rules.cards_left(Game.replay(rules, int(deal), log.split()).state)
            database.execute(save, {"id": game_id, "left": left})
