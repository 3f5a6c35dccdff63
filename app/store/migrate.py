"""Bringing a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Engine

from app.resources import MIGRATIONS
from app.store.connect import begin


def migrate(engine: Engine, revision: str = "head") -> None:
    """One transaction under the write lock, so workers that start together take turns."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        begin(connection, write=True)
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
