"""The preferences page, and the language switch."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.services import preferences
from app.web.context import caller, see_other
from app.web.forms import choice, read_form
from app.web.language.choice import PREFERENCES
from app.web.rendering import page
from app.web.way_back import own_address

router = APIRouter()

_CHOICES = preferences.CHOICES | {"language": PREFERENCES}


@router.get("/preferences")
async def show_preferences(request: Request) -> Response:
    return await page(request, "preferences.html")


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
    return see_other(back)
