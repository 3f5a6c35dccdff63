"""The preferences page, and the language switch."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.catalogue import DEFAULT_GAME, GAMES
from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.services import preferences
from app.services.solitaire import playing
from app.web.context import caller, see_other
from app.web.forms import choice, read_form
from app.web.language.choice import PREFERENCES
from app.web.language.links import LANGUAGE_COOKIE
from app.web.rendering import page
from app.web.way_back import own_address, way_back

router = APIRouter()

_CHOICES = preferences.CHOICES | {"language": PREFERENCES}


@router.get("/preferences")
async def show_preferences(request: Request) -> Response:
    """What bears on the game that the player came from comes first."""
    slug = way_back(request).removeprefix("/").partition("/")[0]
    if slug not in (*GAMES, "spanish-monte"):
        last = await caller(request).read(playing.left_off, None)
        slug = last[0].slug if last else DEFAULT_GAME.slug
    rules = GAMES.get(slug)
    for_game = preferences.switches_for(rules) if rules else ["lesson"]
    return await page(request, "preferences.html", rules=rules, for_game=for_game, choices=_CHOICES)


@router.post("/preferences")
async def save_preferences(request: Request) -> Response:
    """Changes the fields that were sent. A hidden "off" stands before each checkbox."""
    form = read_form(request)
    back = own_address(form.pop("back", "")) or "/"
    changes: dict[str, bool | str] = {}
    for name in form:
        if name in preferences.SWITCHES:
            changes[name] = choice(form, name, ("on", "off")) == "on"
        elif name in _CHOICES:
            changes[name] = choice(form, name, _CHOICES[name])
        else:
            raise Malformed(Phrase("no such preference", name=name[:40]))
    await caller(request).admit()
    await caller(request).write(preferences.change, changes, time.time())
    stays_on_page = request.headers.get("prefer") == "return=minimal"
    response = Response(status_code=204) if stays_on_page else see_other(back)
    if "language" in changes and LANGUAGE_COOKIE in request.cookies:
        response.delete_cookie(LANGUAGE_COOKIE)
    return response
