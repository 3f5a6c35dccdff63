"""Turning templates into responses."""

import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from app.engine import cards
from app.engine.catalogue import GAMES
from app.engine.rules import AnyRules
from app.resources import TEMPLATES
from app.services import preferences
from app.services.identity import SignedOut, is_signed_out
from app.web import words
from app.web.assets import module_urls, static_url
from app.web.board import CardView, Tally
from app.web.context import database, origin, token, visitor
from app.web.visitor import BLOCKED
from app.web.way_back import side, to_game, way_back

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


# Cards are most of a board, and one in a given place and state always looks the same.
@lru_cache(maxsize=20_000)
def _card(slug: str, macro: str, picked: str, view: CardView) -> str:
    return str(look(GAMES[slug]).place(view, _macro(macro), picked))


@cache
def _tally(tally: Tally) -> str:
    return str(_macro("tally_item")(*tally))


@cache
def _macro(name: str) -> Any:
    return getattr(templates.get_template("macros/cards.html").module, name)


def _draw_cards(rules: AnyRules, views: Iterable[CardView], macro: str, picked: str = "") -> Markup:
    slug = rules.slug
    return Markup("".join([_card(slug, macro, picked, view) for view in views]))


def _draw_tracker(tallies: Iterable[Tally]) -> Markup:
    return Markup("".join(map(_tally, tallies)))


templates.globals.update(
    draw_cards=_draw_cards,
    draw_tracker=_draw_tracker,
    static=static_url,
    modules=module_urls,
    games=GAMES,
    look=look,
    side=side,
    to_game=to_game,
    cookies_message=BLOCKED,
    signed_out_message=str(SignedOut()),
)
templates.filters.update(
    card_name=cards.name,
    printed=cards.printed,
    moment=words.moment,
    clock=words.clock,
    count=words.count,
    sentence=words.sentence,
)


@cache
def _template(name: str) -> Template:
    template = templates.get_template(name)
    template.globals = dict(template.globals)  # copied for every render, and a ChainMap is slow
    return template


def partial(request: Request, name: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    body = _template(name).render(context).encode()
    if not request.scope["gzip"]:
        return HTMLResponse(body, status)
    # Quick settings: a small window is much cheaper to set up, and the markup repeats closely.
    packer = zlib.compressobj(1, wbits=16 + 12, memLevel=5)
    headers = {"content-encoding": "gzip", "vary": "accept-encoding"}
    return HTMLResponse(packer.compress(body) + packer.flush(), status, headers)


async def page(request: Request, name: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    """A whole page, in the player's theme."""
    if "preferences" not in context:
        who = token(request)
        context["preferences"], context["signed_out"] = await database(request).read(
            lambda tx: (preferences.find(tx, who), is_signed_out(tx, who))
        )
    context.setdefault("back", way_back(request))
    return partial(
        request,
        name,
        status,
        cookies_blocked=visitor(request).cookies_blocked,
        origin=origin(request),
        contact=request.app.state.settings.contact,
        **context,
    )
