"""Server-sent events: each change to a table, drawn for the seat that is watching."""

import time
from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, Request, Response
from fastapi.sse import EventSourceResponse, format_sse_event

from app.services import preferences
from app.services.caller import CookiesBlocked
from app.services.spanish_monte import visiting
from app.services.spanish_monte.rooms import Visit, tidy_code
from app.web.context import caller, origin
from app.web.rendering import VARY, language, render, renderer
from app.web.spanish_monte.routes import scene_for
from app.web.spanish_monte.scene import seconds_left

router = APIRouter()

_IDLE_SECONDS = 30 * 60


@router.get("/spanish-monte/tables/{code}/events")
async def table_events(request: Request, code: str) -> Response:
    who = caller(request)
    if who.is_new and "seated" in request.query_params:
        raise CookiesBlocked  # their page connects again, and is not turned into a watcher's
    who.machinery.limits.check_streams(who.network)
    visit = await visiting.look(who, tidy_code(code))
    # The first header stops nginx from holding events back in its buffer.
    headers = {"x-accel-buffering": "no", "vary": VARY}
    return EventSourceResponse(_events(request, visit), headers=headers)


def _event(request: Request, visit: Visit) -> bytes:
    """Return the table as an event. Those who only watch share one drawing in each language."""
    if not visit.only_watches:
        return _draw(request, visit)
    room, drawn = visit.room, renderer(request).watched_tables
    lang = language(request, preferences.of(visit.player))
    key = (room.saved, *room.members, seconds_left(room, time.time()), lang, origin(request))
    if key not in drawn:
        drawn[key] = _draw(request, visit)
    return drawn[key]


def _draw(request: Request, visit: Visit) -> bytes:
    lang, scene, told = scene_for(request, visit)
    context = {"scene": scene, "told": told, "origin": origin(request)}
    html = render(request, lang, "spanish_monte/table.html", **context)
    return format_sse_event(data_str=html, id=str(scene.version), retry=1000)


async def _events(request: Request, visit: Visit) -> AsyncIterator[bytes]:
    """Yield the table after each change. Unless the last event is `rest`, the page reconnects."""
    if request.scope["head"]:
        return
    changed_at = time.time()
    async with aclosing(visiting.follow(caller(request), visit)) as changes:
        async for change in changes:
            if change:
                changed_at = time.time()
                yield _event(request, change)
            else:
                yield format_sse_event(data_str="", event="ping")
            if time.time() - changed_at > _IDLE_SECONDS:
                yield format_sse_event(data_str="", event="rest")
                return
