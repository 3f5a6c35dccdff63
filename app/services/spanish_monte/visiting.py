"""Being at a table: opening it, looking at it, acting at it, and following it live."""

import time
from collections.abc import AsyncGenerator
from contextlib import suppress

from app.engine.spanish_monte.table import Options
from app.machinery.uptime import Moment
from app.services import preferences
from app.services.caller import Caller
from app.services.spanish_monte import clock, rematch, seats, tables, tidying
from app.services.spanish_monte.rooms import Visit
from app.store.errors import Unavailable

_QUIET_SECONDS = 20


async def open_table(caller: Caller, options: Options, bots: int, name: str) -> str:
    await _allow_a_table(caller)
    return (await caller.write(tables.open_table, options, bots, name, time.time())).saved.code


async def play_again(caller: Caller, code: str) -> str:
    await _allow_a_table(caller)
    finished, following = await caller.write(rematch.play_again, code, _moment(caller))
    for room in (finished, following):
        caller.machinery.watching.publish(room)
    return following.saved.code


async def look(caller: Caller, code: str) -> Visit:
    """The table as it is now. Looking at it runs its clock, and shows that its host is there."""
    visit, at = await caller.read(tables.look, code), _moment(caller)
    with suppress(Unavailable):  # on a full disk, it can still be looked at
        if visit.room.is_overdue(at.now):
            room = await caller.machinery.database.write(clock.keep_time, code, at)
            return _published(caller, visit._replace(room=room))
        if tidying.is_worth_noting(visit, at.now):
            await caller.machinery.database.write(tidying.note_visit, code, at.now)
        await _keep_host(caller, visit)
    return visit


async def sit(caller: Caller, code: str, name: str, seat: int | None) -> Visit:
    await caller.admit()
    return _published(caller, await caller.write(seats.sit, code, name, seat, _moment(caller)))


async def claim(caller: Caller, code: str, member: int) -> Visit:
    await caller.admit()
    return _published(caller, await caller.write(seats.claim, code, member, _moment(caller)))


async def switch(caller: Caller, code: str, member: int) -> Visit:
    await caller.admit()
    return _published(caller, await caller.write(seats.switch, code, member, _moment(caller)))


async def act(caller: Caller, code: str, action: str, coup: int | None) -> Visit:
    await caller.admit()
    return _published(caller, await caller.write(tables.act, code, action, coup, _moment(caller)))


async def skip_lesson(caller: Caller, code: str) -> Visit:
    await caller.admit()
    return await caller.write(tables.skip_lesson, code, time.time())


async def follow(caller: Caller, visit: Visit) -> AsyncGenerator[Visit | None, None]:
    """The table at once and after each change, and None after each quiet spell.

    It ends when the server stops or the database fails.
    """
    watching, sent = caller.machinery.watching, -1
    with (
        caller.machinery.limits.stream(caller.network),
        watching.watch(visit.room.saved.code, visit.room) as watcher,
        suppress(Unavailable),
    ):
        watching.hurry()  # the table may have changed since it was read
        while not watching.closed:
            visit = visit._replace(room=watcher.state)
            if visit.room.saved.version > sent:
                # Since the stream opened, a watcher may have sat down, or a lesson have ended.
                if visit.seat is None or preferences.of(visit.player).lesson:
                    visit = visit._replace(player=await caller.machinery.holders.get(visit.device))
                sent = visit.room.saved.version
                yield visit
            else:
                await _keep_host(caller, visit)
                yield None
            await watcher.wait(_QUIET_SECONDS)


def _moment(caller: Caller) -> Moment:
    return caller.machinery.uptime.moment()


async def _allow_a_table(caller: Caller) -> None:
    await caller.admit()
    caller.machinery.limits.spend_on("tables", caller.network, caller.token)


async def _keep_host(caller: Caller, visit: Visit) -> None:
    if visit.is_hosting_a_lobby:
        await caller.machinery.database.write(clock.keep_host, visit.room.saved.code, time.time())


def _published(caller: Caller, visit: Visit) -> Visit:
    caller.machinery.watching.publish(visit.room)
    return visit
