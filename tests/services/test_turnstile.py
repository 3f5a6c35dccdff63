import asyncio

import pytest

from app.machinery.turnstile import NEWCOMER, PLAYER, RETURNING, Turnstile

pytestmark = pytest.mark.anyio


class Door:
    """Its visitors stay inside until they are told to leave."""

    def __init__(self):
        self.turnstile, self.entered, self.leave = Turnstile(), [], asyncio.Event()
        self.tasks = []

    async def arrive(self, *kinds):
        self.tasks += [asyncio.create_task(self._visit(kind)) for kind in kinds]
        await self.settle()

    async def settle(self):
        for _ in range(50):
            await asyncio.sleep(0)

    async def _visit(self, kind):
        async with self.turnstile.visit(kind):
            self.entered.append(kind)
            await self.leave.wait()


@pytest.fixture
async def door(monkeypatch):
    monkeypatch.setattr("app.machinery.turnstile._BUSY_SECONDS", 600)
    door = Door()
    yield door
    for task in door.tasks:
        task.cancel()


async def test_a_move_goes_first_then_players_then_those_who_have_been_here(door):
    move = door.turnstile.begin_move()
    await door.arrive(NEWCOMER, NEWCOMER, RETURNING, PLAYER)
    assert door.entered == []
    door.turnstile.end_move(move)
    await door.settle()
    assert door.entered == [PLAYER, RETURNING]
    door.leave.set()
    await door.settle()
    assert door.entered[2:] == [NEWCOMER, NEWCOMER]


async def test_endless_moves_starve_no_page(door):
    door.leave.set()
    move = door.turnstile.begin_move()
    await door.arrive(*[NEWCOMER] * 5)
    for _ in range(5):
        earlier, move = move, door.turnstile.begin_move()
        door.turnstile.end_move(earlier)
        await door.settle()
    assert len(door.entered) == 5


async def test_a_request_that_is_waiting_for_something_else_holds_nobody_up(door, monkeypatch):
    monkeypatch.setattr("app.machinery.turnstile._BUSY_SECONDS", 0.001)
    door.turnstile.begin_move()
    await door.arrive(*[NEWCOMER] * 10)
    async with asyncio.timeout(30):
        while len(door.entered) < 10:
            await asyncio.sleep(0.01)
    assert not any(task.done() for task in door.tasks)
