"""The preferences page."""

import re
import time

from fastapi import APIRouter, Request, Response

from app.engine.errors import Malformed
from app.services import preferences
from app.web.admission import player_token
from app.web.context import database, see_other
from app.web.forms import choice, read_form
from app.web.rendering import page

router = APIRouter()


def _own_path(text: str) -> str:
    return text if re.fullmatch(r"(/[A-Za-z0-9-]{1,40}){1,4}", text) else "/"


@router.get("/preferences")
async def show_preferences(request: Request, back: str = "/") -> Response:
    return await page(request, "preferences.html", play_path=_own_path(back))


@router.post("/preferences")
async def save_preferences(request: Request) -> Response:
    """Changes the fields that were sent. A hidden "off" stands before each checkbox."""
    form = await read_form(request)
    back = _own_path(form.pop("back", "/"))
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
