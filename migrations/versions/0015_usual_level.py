"""Existing players keep the difficulty that they have, now that new ones get another."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    database = op.get_bind()
    everyone = sa.text("SELECT id, preferences FROM players")
    save = sa.text("UPDATE players SET preferences = :chosen WHERE id = :player")
    for player, stored in database.execute(everyone).all():
        chosen = json.dumps({"level": "winnable"} | json.loads(stored), sort_keys=True)
        database.execute(save, {"player": player, "chosen": chosen})
