"""The preferences page."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.errors import Malformed
from app.services import preferences
from app.web.admission import player_token
from app.web.context import database, see_other
from app.web.forms import choice, read_form
from app.web.rendering import page
from app.web.way_back import own_path

router = APIRouter()


@router.get("/preferences")
async def show_preferences(request: Request) -> Response:
    return await page(request, "preferences.html")


@router.post("/preferences")
async def save_preferences(request: Request) -> Response:
    """Changes the fields that were sent. A hidden "off" stands before each checkbox."""
    form = await read_form(request)
    back = own_path(form.pop("back", "")) or "/"
    changes: dict[str, bool | str] = {}
    for name in form:
        if name in preferences.SWITCHES:
            changes[name] = choice(form, name, ("on", "off")) == "on"
        elif name in preferences.CHOICES:
            changes[name] = choice(form, name, preferences.CHOICES[name])
        else:
            raise Malformed(f"There is no preference called “{name[:40]}”.")
    await database(request).write(
        preferences.change, await player_token(request), changes, time.time()
    )
    return see_other(back)
