import secrets
import sys
import time
from random import Random

import pytest

from tests.web.tables.sitting import do, open_table


@pytest.fixture
def stack(monkeypatch):
    """Every shuffle, once cut at 3, gives a top of cups and swords and this gate."""

    def stacked(gate, bottom="4D 5C"):
        class Stacked(Random):
            def shuffle(self, cards):
                first, last = ["2H", "3S", gate], bottom.split()
                order = first + [card for card in cards if card not in first + last] + last
                cards[:] = order[-3:] + order[:-3]

        monkeypatch.setattr(secrets, "SystemRandom", lambda: Stacked(0))

    return stacked


@pytest.fixture
def later(monkeypatch):
    """Moves the clock as if that time had passed with the server awake."""
    if sys.platform != "linux":  # there, a jump of this clock is taken for the machine's sleep
        monkeypatch.setattr("app.machinery.uptime._STALL_SECONDS", float("inf"))

    def move_clock(seconds):
        now = time.time() + seconds
        monkeypatch.setattr("time.time", lambda: now)

    return move_clock


@pytest.fixture
async def four(new_browser, stack):
    """Four people at the bets, paying 3:1. The second is the banker, and top will win."""
    stack("KS")
    players = [new_browser() for _ in range(4)]
    path = await open_table(players[0], name="Ana", bots=0)
    for player, name in zip(players[1:], ["Bo", "Cy", "Di"], strict=True):
        await do(player, path, "sit", name=name)
    await do(players[0], path, "start")
    await do(players[0], path, "cut", at=3)
    await do(players[1], path, "odds", to="3:1")
    return path, players
