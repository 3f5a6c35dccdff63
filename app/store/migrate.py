"""Bringing a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from app.resources import MIGRATIONS
from app.store.connect import use_wal, whole_database
from app.store.errors import StoreError


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def is_up_to_date(connection: Connection) -> bool:
    """Whether the schema is this release's. Raises `StoreError` if it is a newer one's."""
    scripts = ScriptDirectory.from_config(_config())
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError(
            f"This database is from a newer release of Monte (schema {revision}), and has been "
            "left untouched. Upgrade Monte to open it."
        )
    return revision == scripts.get_current_head()


def migrate(engine: Engine, revision: str = "head") -> None:
    with whole_database(engine, write=False) as connection:
        done = is_up_to_date(connection)
    use_wal(engine)
    if not done:
        # One transaction under the write lock, so servers that start together take turns.
        with whole_database(engine, write=True) as connection:
            config = _config()
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
