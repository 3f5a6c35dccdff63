"""Turning templates into responses."""

from functools import cache
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.engine import cards
from app.engine.catalogue import GAMES
from app.engine.rules import AnyRules
from app.resources import TEMPLATES
from app.services import preferences
from app.web import words
from app.web.assets import module_urls, static_url
from app.web.context import database, origin, token, visitor
from app.web.visitor import BLOCKED

templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@cache
def look(rules: AnyRules) -> Any:
    """The macros and texts of a game's own template."""
    return templates.get_template(f"games/{rules.slug}.html").module


templates.globals.update(
    static=static_url, modules=module_urls, games=GAMES, look=look, cookies_message=BLOCKED
)
templates.filters.update(
    card_name=cards.name,
    plural=cards.plural,
    printed=cards.printed,
    day=words.day,
    clock=words.clock,
    count=words.count,
    sentence=words.sentence,
)


def partial(name: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(name).render(context), status)


async def page(request: Request, name: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    """A whole page, in the player's theme."""
    if "preferences" not in context:
        context["preferences"] = await database(request).read(preferences.find, token(request))
    return partial(
        name,
        status,
        cookies_blocked=visitor(request).cookies_blocked,
        origin=origin(request),
        contact=request.app.state.settings.contact,
        **context,
    )
