"""Bringing a database up to this release's schema."""

from sqlalchemy import Connection, Engine, inspect, text

from app.resources import MIGRATIONS
from app.store.connect import use_wal, whole_database
from app.store.errors import StoreError

# A migration's file begins with its revision: 0001_solitaire.py.
_REVISIONS = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def is_up_to_date(connection: Connection) -> bool:
    """Whether the schema is this release's. Raises `StoreError` if it is a newer one's."""
    if not inspect(connection).has_table("alembic_version"):
        return False
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in _REVISIONS:
        raise StoreError(
            f"This database is from a newer release of Monte (schema {revision}), and has been "
            "left untouched. Upgrade Monte to open it."
        )
    return revision == _REVISIONS[-1]


def migrate(engine: Engine, revision: str = "head") -> None:
    with whole_database(engine, write=False) as connection:
        done = is_up_to_date(connection)
    use_wal(engine)
    if done:
        return
    from alembic import command, config  # slow to import, and most starts do without it

    # One transaction under the write lock, so servers that start together take turns.
    with whole_database(engine, write=True) as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, revision)
