"""A race's start and end, and the stream that keeps any round's pages up to date."""

import time

from fastapi import APIRouter, Request, Response
from fastapi.sse import format_sse_event

from app.services import preferences
from app.services.challenges import live, races
from app.services.challenges.live import Live
from app.services.challenges.standings import hides_ranking
from app.web.challenges.pages import code_in, to_round
from app.web.challenges.scoreboard import racers_among
from app.web.context import caller, see_other, with_cue
from app.web.language.wording import Language
from app.web.rendering import language, render, renderer
from app.web.streams import event_stream

router = APIRouter()


@router.post("/challenges/{code}/start")
async def start(request: Request) -> Response:
    await caller(request).write(races.start, code_in(request))
    return to_round(request)


@router.post("/challenges/{code}/end")
async def end(request: Request) -> Response:
    await caller(request).write(races.end, code_in(request))
    return to_round(request)


@router.get("/challenges/{code}/play")
async def play(request: Request) -> Response:
    """Lead to a round's deal. In a race's countdown, the answer comes as that ends."""
    race = await races.at_the_start(caller(request), code_in(request))
    if not race.is_dealt(time.time()):
        return to_round(request)
    # The cue takes it past the service worker, which would first try a blank table.
    return with_cue(request, see_other(f"/{race.game}/{race.deal}"), "?fresh")


@router.get("/challenges/{code}/events")
async def round_events(request: Request) -> Response:
    who = caller(request)
    who.machinery.limits.check_streams(who.network)
    now, player = await who.read(live.look, code_in(request))
    lang, viewer = language(request, preferences.of(player)), player.id if player else None
    changes = live.follow(who, now, viewer)
    return event_stream(request, changes, lambda change: _events(request, lang, change, viewer))


def _events(request: Request, lang: Language, change: Live, viewer: int | None) -> bytes:
    """Return the round as an event, which streams share; and when a race starts, as another."""
    pulse, drawn = change.pulse, renderer(request).live_rounds
    challenge = pulse.challenge
    is_hidden = hides_ranking(challenge, viewer)
    key = challenge.code, challenge.version, pulse.mark, lang, is_hidden
    if key not in drawn:
        racers = [] if is_hidden else racers_among(lang, change.racers, change.members)
        html = render(request, lang, "challenges/event.html", pulse=pulse, racers=racers)
        drawn[key] = format_sse_event(data_str=html, retry=1000)
    if challenge.starts_at is None or pulse.phase == "over":
        return drawn[key]
    seconds = f"{challenge.starts_at - time.time():.3f}"
    return format_sse_event(data_str=seconds, event="starts") + drawn[key]
