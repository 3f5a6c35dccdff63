"""Every error is an HTML page that says what happened and where to go next."""

import logging
import re
import time
from contextlib import suppress
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.engine.catalogue import DEFAULT_GAME, find_game
from app.engine.errors import Malformed, Refusal
from app.services.limits import TooMany
from app.services.preferences import Preferences
from app.services.rooms import NoSuchTable
from app.services.searches import Busy
from app.store.errors import Unavailable
from app.web.context import see_other
from app.web.rendering import page

_HEADINGS = {
    404: "That card isn't in the pack",
    503: "One moment, please",
    500: "Something went wrong",
}
# Pages whose links get typed and pasted, with capitals and a full stop.
_PAGES = re.compile(
    r"/(stats|games|history|record|privacy|rules|replays/\w+|spanish-monte/tables/\w+"
    r"|[\w-]+/(rules|new|calendar|daily(/[\d-]+)?))",
    re.ASCII,
)
_SECONDS_BETWEEN_WARNINGS = 10
_REASONS = {
    404: "There is no page at this address.",
    405: "This address doesn't take that kind of request.",
}


_STATUSES = {Malformed: 422, NoSuchTable: 404, TooMany: 429, Busy: 503}


def refused(response: Response, refusal: Refusal | None) -> Response:
    """The response, with the status and the Retry-After that a refusal calls for."""
    if refusal:
        response.status_code = _STATUSES.get(type(refusal), 409)
    if isinstance(refusal, TooMany | Busy):
        response.headers["retry-after"] = str(refusal.retry_after)
    return response


async def error_page(request: Request, status: int, reason: str) -> Response:
    rules = find_game(request.scope["path"].lstrip("/").partition("/")[0]) or DEFAULT_GAME
    heading = _HEADINGS.get(status, "That didn't work")
    context = {"heading": heading, "reason": reason, "rules": rules, "code": status}
    context["at_tables"] = request.scope["path"].startswith("/spanish-monte")
    if status in (404, 409, 422):
        with suppress(Unavailable):
            return await page(request, "error.html", status, **context)
    # The rest must not wait for the database, even to learn the theme.
    return await page(request, "error.html", status, preferences=Preferences(), **context)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def http_error(request: Request, error: HTTPException) -> Response:
        path = request.scope["path"]
        tidy = path.lower().rstrip(".,;:!)]/ ")
        if error.status_code == 404 and tidy != path and _PAGES.fullmatch(tidy):
            return see_other(tidy)
        reason = error.detail
        if reason == HTTPStatus(error.status_code).phrase:
            reason = _REASONS.get(error.status_code, reason)
        response = await error_page(request, error.status_code, reason)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Refusal)
    async def refusal_page(request: Request, refusal: Refusal) -> Response:
        status = _STATUSES.get(type(refusal), 409)
        return refused(await error_page(request, status, str(refusal)), refusal)

    logged_at = 0.0

    @app.exception_handler(Unavailable)
    async def database_down(request: Request, error: Unavailable) -> Response:
        nonlocal logged_at
        if time.time() - logged_at > _SECONDS_BETWEEN_WARNINGS:
            logged_at = time.time()
            logging.getLogger("monte").warning("%s", error)
        response = await error_page(request, 503, "Monte can't reach its database just now.")
        response.headers["retry-after"] = "2"
        if request.method == "GET":
            response.headers["refresh"] = "5"
        return response

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, _error: ClientDisconnect) -> Response:
        return await error_page(request, 400, "The request was cut off, so nothing was changed.")

    @app.exception_handler(Exception)
    async def crash(request: Request, _error: Exception) -> Response:
        return await error_page(request, 500, "The fault is ours. Your saved games are not harmed.")
