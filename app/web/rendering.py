"""Turning templates into responses, in the player's language."""

import time
from collections.abc import Hashable
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any

from cachetools import LRUCache
from fastapi import Request
from fastapi.responses import HTMLResponse

from app.services import preferences
from app.services.challenges import standings
from app.services.challenges.standings import Standings
from app.services.preferences import Preferences
from app.services.solitaire import daily
from app.store.errors import Unavailable
from app.web.challenges.scoreboard import Scoreboard
from app.web.context import caller, origin
from app.web.language.catalogues import CATALOGUES
from app.web.language.choice import Languages
from app.web.language.links import LANGUAGE_COOKIE, language_in_address
from app.web.language.wording import Language
from app.web.pictures import Pictures
from app.web.public_pages import twins_of
from app.web.templates import Templates, read_sources
from app.web.visitor import device_id
from app.web.way_back import this_page, way_back

# For what a cache may keep: the language comes from the browser, or from its cookie's player.
VARY = "Accept-Language, Cookie"
# Midnight may have passed since. After this long, UTC's date is the better guess.
_DATE_KEPT_SECONDS = 600

_LANGUAGES = Languages()
_SOURCES = {code: read_sources(code) for code in CATALOGUES}


@cache
def _templates(lang: Language) -> Templates:
    """The templates in one language. Each is compiled once in a process, when first drawn."""
    return Templates(lang, _SOURCES[lang.code])


class Renderer:
    """The templates, pictures and caches that one app draws with."""

    def __init__(self) -> None:
        self.pictures = Pictures()
        self.watched_tables: LRUCache[Hashable, bytes] = LRUCache(128)
        self.live_rounds: LRUCache[Hashable, bytes] = LRUCache(128)
        # By token: for an error page that can't ask the database.
        self.last_preferences: LRUCache[str, Preferences] = LRUCache(20_000)
        # By token too, so that a page seldom has to be drawn again for the player's own date.
        self.last_dates: LRUCache[str, tuple[str, float]] = LRUCache(20_000)


def renderer(request: Request) -> Renderer:
    found: Renderer = request.app.state.renderer
    return found


def language(request: Request, chosen: Preferences) -> Language:
    """The first of: the address's, the player's, that of an earlier address, the browser's."""
    wishes = language_in_address(request), chosen.language, request.cookies.get(LANGUAGE_COOKIE)
    wish = next((code for code in wishes if code and code in CATALOGUES), "auto")
    return _LANGUAGES.choose(wish, request.headers.get("accept-language", ""))


def today(request: Request) -> date:
    """The date that the player's script named lately, else UTC's."""
    dates, token = renderer(request).last_dates, caller(request).token
    now = time.time()
    if named := request.headers.get("monte-date"):
        dates[token] = named[:10], now
    named, when = dates.get(token, ("", now))
    return daily.today_of(named if now - when < _DATE_KEPT_SECONDS else "", now)


def last_preferences(request: Request) -> Preferences:
    return renderer(request).last_preferences.get(caller(request).token) or Preferences()


async def find_preferences(request: Request) -> Preferences:
    """Read the preferences, or recall the last that were seen if the database is down."""
    with suppress(Unavailable):
        return (
            Preferences()
            if caller(request).is_new
            else await caller(request).read(preferences.find)
        )
    return last_preferences(request)


def render(request: Request, lang: Language, name: str, /, **context: Any) -> str:
    return _templates(lang).render(name, **context)


def partial(
    request: Request, lang: Language, name: str, status: int = 200, /, **context: Any
) -> HTMLResponse:
    html = render(request, lang, name, **context)
    return HTMLResponse(html, status, {"content-language": lang.code, "vary": VARY})


def _is_of_this_page(request: Request, news: Standings) -> bool:
    """Whether the news is of a round whose page or deal this is, which tell of it themselves."""
    challenge = news.challenge
    own_pages = (f"/challenges/{challenge.code}/", f"/{challenge.game}/{challenge.deal}/")
    if news.own and news.own.awaits_rematch:
        return f"{request.scope['path']}/".startswith(own_pages)
    return f"{request.scope['path']}/" in own_pages


async def page(request: Request, name: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    """A whole page, in the player's theme.

    `deals` lists the games and numbers that it names, so that dailies can go by their day.
    """
    who, deals = caller(request), list(context.pop("deals", ()))
    news = None if "news" in context or who.is_new else await who.read(standings.news)
    if news and _is_of_this_page(request, news):
        news = None
    if news:
        deals.append((news.challenge.game, news.challenge.deal))
    if dated := [(game, int(deal)) for game, deal in deals if daily.day_in(int(deal))]:
        context["days"] = await who.machinery.database.read(daily.days_of, dated)
    if "preferences" not in context:
        context["preferences"], context["signed_out"] = await who.read(preferences.find_for_page)
    chosen = context["preferences"]
    if not who.is_new:
        renderer(request).last_preferences[who.token] = chosen
    lang = language(request, chosen)
    if news:
        context["news"] = Scoreboard(lang, news)
    context.setdefault("back", way_back(request))
    context.setdefault("here", this_page(request) or context["back"] or "/")
    return partial(
        request,
        lang,
        name,
        status,
        cookies_blocked=who.cookies_blocked,
        device=device_id(who.token),
        is_newcomer=who.is_new and request.method == "GET",
        origin=origin(request),
        twins=twins_of(request.scope["path"]) if status == 200 else {},
        contact=request.app.state.settings.contact,
        **context,
    )
