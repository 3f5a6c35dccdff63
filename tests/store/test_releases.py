"""What a release stored must open, whole, in every later one."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from app.store.copies import copy_to_postgresql
from app.store.errors import StoreError
from tests.markup import HX, board, cards, figures, having, words
from tests.servers import Server

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.sql"))
# The tables that a release did not have yet. All its others have rows.
LATER_TABLES = {
    "1.0": {
        *("notices", "daily_results", "exercises"),
        *("challenge_groups", "challengers", "challenges", "entries"),
        *("merges", "merge_steps", "deletions"),
        *("first_endings", "findings", "invitations"),
    },
    "abc5ab6": {"first_endings", "findings", "invitations"},
}
BEFORE_ANY_LOBBY_EXPIRES = datetime(2026, 12, 31, tzinfo=UTC)


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def expected(request, tmp_path):
    """Lays the release's database at `sqlite_url`, and returns what its player saw then."""
    with closing(sqlite3.connect(tmp_path / "monte.db")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    seen = json.loads(request.param.with_suffix(".json").read_text(encoding="utf-8"))
    return seen | {"release": request.param.stem}


def device(server, token):
    client = server.client()
    client.cookies.set("monte", token, domain="127.0.0.1")
    return client


def assert_opens_whole(url, expected):
    server = Server(url, now=BEFORE_ANY_LOBBY_EXPIRES)
    with server, device(server, expected["token"]) as client, server.client() as new_device:
        assert figures(client.get("/stats")) == expected["figures"]
        exported = client.get("/record/monte.json").json()
        for part in ("games", "spanish_monte", "challenges", "exercises"):
            for now, then in zip(exported[part], expected["export"].get(part, []), strict=True):
                assert now.items() >= then.items()
        # These players never chose the tracker, and so have its default.
        preferences = expected["export"]["preferences"] | {"tracker": False}
        assert exported["preferences"].items() >= preferences.items()
        for path, shown in expected["boards"].items():
            assert cards(client.get(path)) == shown
        for path, purses in expected["tables"].items():
            assert [seat["data-purse"] for seat in having(client.get(path), "data-seat")] == purses
        for path, standings in expected.get("challenges", {}).items():
            names = ("entry", "result", "rank", "cards-left", "aids")
            entries = having(client.get(path), "data-entry")
            assert [[entry[f"data-{name}"] for name in names] for entry in entries] == standings
        for token, (path, said) in expected.get("other devices", {}).items():
            with device(server, token) as other:
                assert said in words(other.get(path))
        assert "Try it before you watch" in words(new_device.get(expected["replay"]))

        reply = server.client().post("/monte-carlo/1/moves", data={"move": "7H-7C"}, headers=HX)
        assert board(reply)["data-version"] == "1"
        opened = new_device.post("/private-link-do-not-share", data={"link": expected["key"]})
        assert figures(opened) == expected["figures"]


def test_a_released_database_opens_whole(expected, sqlite_url):
    assert_opens_whole(sqlite_url, expected)


def test_it_is_copied_whole_into_an_empty_postgresql(expected, sqlite_url, postgresql_url):
    copied = copy_to_postgresql(sqlite_url, postgresql_url)
    empty = {table for table, rows in copied.items() if not rows}
    assert empty == LATER_TABLES[expected["release"]]
    assert_opens_whole(postgresql_url, expected)
    with pytest.raises(StoreError, match="not empty"):
        copy_to_postgresql(sqlite_url, postgresql_url)
