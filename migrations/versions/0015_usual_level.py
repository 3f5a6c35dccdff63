"""Players who are used to the old default difficulty keep it, now that the default has changed."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    database = op.get_bind()
    regulars = sa.text("SELECT id, preferences FROM players WHERE latest_place >= 5")
    save = sa.text("UPDATE players SET preferences = :chosen WHERE id = :player")
    for player, stored in database.execute(regulars).all():
        chosen = json.dumps({"level": "winnable"} | json.loads(stored), sort_keys=True)
        database.execute(save, {"player": player, "chosen": chosen})
