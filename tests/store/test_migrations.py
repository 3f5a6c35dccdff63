from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.store.connect import open_engine
from app.store.migrate import migrate
from app.store.schema import metadata
from tests.servers import Server


@pytest.fixture(params=["sqlite", "postgresql"])
def blank_url(request):
    return request.getfixturevalue(f"{request.param}_url")


def test_migrations_match_the_tables(blank_url):
    engine = open_engine(blank_url)
    migrate(engine)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_servers_that_start_together_share_one_new_database(blank_url):
    servers = [Server(blank_url) for _ in range(3)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        for server in servers:
            assert server.client().get("/healthz").text == "ok"
    finally:
        for server in servers:
            server.kill()
