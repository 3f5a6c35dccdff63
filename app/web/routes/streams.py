"""Server-sent events: each change to a table, drawn for the seat that is watching."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.sse import EventSourceResponse, format_sse_event

from app.services import tables
from app.services.rooms import tidy_code
from app.services.tables import Visit
from app.store.errors import Unavailable
from app.web.admission import address, limits
from app.web.context import database, origin, token, watching
from app.web.rendering import templates
from app.web.routes.tables import current
from app.web.spanish_monte.scene import Scene

router = APIRouter()

_PING_SECONDS = 20
_IDLE_SECONDS = 30 * 60


@router.get("/spanish-monte/tables/{code}/events")
async def table_events(request: Request, code: str) -> Response:
    limits(request).check_streams(address(request))
    visit = await current(request, tidy_code(code))
    # The header stops nginx from holding events back in its buffer.
    return EventSourceResponse(_events(request, visit), headers={"x-accel-buffering": "no"})


async def _events(request: Request, visit: Visit) -> AsyncIterator[bytes]:
    store, who = database(request), visit.player_id
    sent, changed_at = -1, time.time()
    hub = watching(request)
    # If the database fails, the stream ends and the page connects again.
    with (
        limits(request).stream(address(request)),
        hub.watch(visit.room) as watcher,
        suppress(Unavailable),
    ):
        while not hub.closed and not request.scope["head"]:
            room, now = watcher.room, time.time()
            if room.saved.version > sent:
                if room.seat_of(who) is None:
                    # A watcher may have become a player since the stream opened.
                    who = await store.read(tables.player_id, token(request))
                sent, changed_at = room.saved.version, now
                html = templates.get_template("spanish_monte/table.html").render(
                    scene=Scene.of(room, who, now), origin=origin(request)
                )
                yield format_sse_event(data_str=html, id=str(sent), retry=1000)
            else:
                if Visit(room, who).is_hosting_a_lobby:
                    await store.write(tables.keep_host, room.saved.code, now)
                yield format_sse_event(data_str="", event="ping")
            if room.table.phase == "over" or now - changed_at > _IDLE_SECONDS:
                yield format_sse_event(data_str="", event="rest")
                return
            await watcher.wait(_PING_SECONDS)
