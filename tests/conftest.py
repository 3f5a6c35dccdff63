import gc
import json
import os
import shutil
import uuid
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from app.store.database import Database

POSTGRESQL = os.environ.get("MONTE_TEST_POSTGRESQL")
NO_CASES = "the recorded games and verdicts (set MONTE_TEST_CASES to their folder)"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the slow tests and whole sweeps")


def samples(config):
    """Says whether this run takes a sample. What is asked for by name runs in all its cases."""
    named = config.option.keyword or config.args != ["tests"]
    return not (config.option.full or named or config.getoption("lf", False))


def is_slow(item):
    return item.get_closest_marker("slow") or item.path.parent.name in ("engines", "operations")


def pytest_collection_modifyitems(config, items):
    """Leaves out the slow tests, and each sweep's cases beyond its sample."""
    if not samples(config):
        return
    items[:] = [item for item in items if not is_slow(item)]
    sweeps = {item: mark.args for item in items if (mark := item.get_closest_marker("sweep"))}
    cases = {(item.function, item.callspec.id) for item in sweeps}
    for item, sample in sweeps.items():
        assert all((item.function, case) in cases for case in sample), f"stale sweep: {item.name}"
        if item.callspec.id not in sample:
            items.remove(item)


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all that has been imported


def pytest_terminal_summary(terminalreporter, config):
    """Prints one line for each thing that is missing. A skip's reason names that thing."""
    skips = terminalreporter.stats.get("skipped", ())
    missing = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skips)
    for thing, tests in missing.most_common():
        terminalreporter.line(f"{tests} skipped for lack of {thing}")
    if samples(config):
        terminalreporter.line("The slowest cases were left out. For all: make test ARGS=--full")


def pytest_xdist_auto_num_workers():
    """Gives one worker more than there are cores, since many tests spend time waiting."""
    return min((os.cpu_count() or 1) + 1, 8)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    # The recorded cases are not in the repository, so CI can't install them.
    if (
        report.skipped
        and os.environ.get("MONTE_TEST_NO_SKIPS")
        and NO_CASES not in str(report.longrepr)
    ):
        report.outcome = "failed"
        report.longrepr = f"MONTE_TEST_NO_SKIPS is set. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def full(pytestconfig):
    return pytestconfig.option.full


pytest.register_assert_rewrite("tests.ten_games")


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def cases():
    folder = os.environ.get("MONTE_TEST_CASES")
    if not folder:
        pytest.skip(NO_CASES)
    return Path(folder)


@pytest.fixture(scope="session")
def recorded_games(cases):
    return [json.loads(line) for line in (cases / "pysolfc-games.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def recorded_building_games(cases):
    lines = (cases / "pysolfc-building-games.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


@pytest.fixture(scope="session")
def recorded_classic_games(cases):
    lines = (cases / "pysolfc-classic-games.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'monte.db'}"


@pytest.fixture(scope="session")
def postgresql():
    """An administrator's connection to the test server."""
    if not POSTGRESQL:
        pytest.skip("PostgreSQL (set MONTE_TEST_POSTGRESQL to a URL that may create databases)")
    with psycopg.connect(POSTGRESQL, autocommit=True) as connection:
        yield connection


@contextmanager
def new_database(postgresql, options=""):
    name = f"monte_test_{uuid.uuid4().hex}"
    postgresql.execute(f"CREATE DATABASE {name} {options}")
    yield make_url(POSTGRESQL).set(database=name).render_as_string(hide_password=False)
    postgresql.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgresql_url(postgresql):
    with new_database(postgresql) as url:
        yield url


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "monte.db"
    Database(f"sqlite:///{path}").close()
    return path


@pytest.fixture(scope="session")
def migrated_postgresql(postgresql):
    """Its URL, and a function that empties it."""
    with new_database(postgresql) as url, psycopg.connect(url, autocommit=True) as connection:
        Database(url).close()
        (tables,) = connection.execute(
            "SELECT string_agg(quote_ident(tablename), ', ') FROM pg_tables"
            " WHERE schemaname = current_schema AND tablename != 'alembic_version'"
        ).fetchone()
        yield url, lambda: connection.execute(f"TRUNCATE {tables} RESTART IDENTITY")


def pytest_generate_tests(metafunc):
    """Runs a test on both databases. One that uses the `app` fixture has to ask, with a mark."""
    fixtures = metafunc.fixturenames
    has_asked = metafunc.definition.get_closest_marker("both_databases")
    if "database_url" in fixtures and (has_asked or "app" not in fixtures):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def database_url(request, tmp_path):
    """The URL of a database with empty tables. Migrating would take longer than most tests do."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return f"sqlite:///{shutil.copy(request.getfixturevalue('migrated_sqlite'), tmp_path)}"
    url, empty = request.getfixturevalue("migrated_postgresql")
    empty()
    return url


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    yield database
    database.close()
