"""Players who keep moving while something is done to the server, and checks for afterwards."""

import re
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.lines import MONTE_CARLO, eager_line
from tests.markup import HX, board, figures, table, words

# Such tests run in one process from the start, beside others that keep the processor busy.
waits_out_a_timeout = pytest.mark.xdist_group("timeouts")


class Player(threading.Thread):
    def __init__(self, server, stop):
        super().__init__()
        self.client, self.stop = server.client(), stop
        self.acknowledged = {}  # deal: version

    def run(self):
        with suppress(httpx.TransportError):
            for deal in range(1, 200):
                for version, move in enumerate(eager_line(MONTE_CARLO, deal)[0]):
                    if self.stop.is_set():
                        return
                    form = {"move": move, "version": version}
                    self.client.post(
                        f"/monte-carlo/{deal}/moves", data=form, headers=HX
                    ).raise_for_status()
                    self.acknowledged[deal] = version + 1


@contextmanager
def playing(server, count=4):
    """Enters once each player has finished a game."""
    stop = threading.Event()
    players = [Player(server, stop) for _ in range(count)]
    for player in players:
        player.start()
    try:
        wait_until(lambda: all(len(player.acknowledged) > 1 for player in players))
        yield players
    finally:
        stop.set()
        for player in players:
            player.join()


def wait_until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up, "gave up waiting"
        time.sleep(0.02)


def move(client, text, version):
    return client.post("/monte-carlo/1/moves", data={"move": text, "version": version}, headers=HX)


def assert_unavailable(reply):
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "2")
    assert "can't reach its database" in words(reply)


def assert_whole(server, player, acknowledged):
    """The server has these moves of the player's, and figures that match its own boards."""
    client = server.client()
    client.cookies = player.client.cookies
    boards = {
        n: board(client.get(f"/monte-carlo/{n}")) for n in range(1, max(player.acknowledged) + 2)
    }
    for deal, version in acknowledged.items():
        assert int(boards[deal]["data-version"]) >= version
    results = [found["data-status"] for found in boards.values() if found["data-version"] != "0"]
    counted = figures(client.get("/stats"))
    assert (counted["wins"], counted["losses"]) == (results.count("won"), results.count("lost"))


def tables_from(stream):
    """The `#table` of each event."""
    for line in stream.iter_lines():
        if 'id="table"' in line:
            yield table(line)


def blocks_in_manual(language):
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    return re.findall(rf"```{language}\n(.+?)```", manual, re.S)
