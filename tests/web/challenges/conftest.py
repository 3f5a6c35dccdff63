import time

import pytest

from tests.web.challenges.rivals import DEAL


@pytest.fixture
def known_deal(monkeypatch):
    """Every new round gets the deal that the tests can win."""

    async def deal(*_):
        return DEAL

    monkeypatch.setattr("app.services.solitaire.dealing.new_deal", deal)


@pytest.fixture
def pass_time(monkeypatch):
    """Holds the clock almost still, and returns a function that puts it forward by some seconds."""
    real, start, ahead = time.time, time.time(), []
    monkeypatch.setattr("time.time", lambda: start + (real() - start) / 1000 + sum(ahead))
    return ahead.append
