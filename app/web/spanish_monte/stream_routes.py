"""Server-sent events: each change to a table, drawn for the seat that is watching."""

import time
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.sse import format_sse_event

from app.services import preferences, short_codes
from app.services.caller import CookiesBlocked
from app.services.spanish_monte import visiting
from app.services.spanish_monte.rooms import Visit
from app.web.context import caller, origin
from app.web.rendering import language, render, renderer
from app.web.spanish_monte.routes import scene_for
from app.web.spanish_monte.scene import seconds_left
from app.web.streams import event_stream

router = APIRouter()


@router.get("/spanish-monte/tables/{code}/events")
async def table_events(request: Request, code: str) -> Response:
    who = caller(request)
    if who.is_new and "seated" in request.query_params:
        raise CookiesBlocked  # their page connects again, and is not turned into a watcher's
    who.machinery.limits.check_streams(who.network)
    visit = await visiting.look(who, short_codes.tidy(code))
    return event_stream(request, visiting.follow(who, visit), partial(_event, request))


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
