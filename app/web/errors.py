"""Every error is an HTML page that says what happened and where to go next."""

import logging
import re
import time
from contextlib import suppress

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.exceptions import HTTPException

from app.engine.catalogue import DEFAULT_GAME, find_game
from app.engine.errors import Malformed, Refusal
from app.engine.phrases import Phrase
from app.machinery import open_files
from app.machinery.limits import TooMany
from app.machinery.searches import Busy
from app.services.caller import StillMerging
from app.services.challenges.invitations import NoSuchCode
from app.services.challenges.joining import NoSuchChallenge
from app.services.learning.solving import NoSuchExercise
from app.services.spanish_monte.rooms import NoSuchTable
from app.store.errors import Unavailable
from app.web.context import see_other
from app.web.rendering import last_preferences, page

SAFETY_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}
# Pages whose links get typed and pasted, with capitals and a full stop.
_PAGES = re.compile(
    r"/(stats|games|today|history|milestones|record|privacy|rules|challenges|join|turns"
    r"|(replays|challenges|spanish-monte/tables)/\w+"
    r"|[\w-]+/(rules|new|learn|puzzles|calendar|(puzzles/)?daily(/[\d-]+)?))",
    re.ASCII,
)
_SECONDS_BETWEEN_WARNINGS = 10
_REASONS = {404: "no such page", 405: "wrong method"}
_STATUSES = {
    Malformed: 422,
    NoSuchTable: 404,
    NoSuchChallenge: 404,
    NoSuchCode: 404,
    NoSuchExercise: 404,
    TooMany: 429,
    Busy: 503,
}


def refused(response: Response, refusal: Refusal | None) -> Response:
    """The response, with the status and the Retry-After that a refusal calls for."""
    if refusal:
        response.status_code = _STATUSES.get(type(refusal), 409)
    if isinstance(refusal, TooMany | Busy):
        response.headers["retry-after"] = str(refusal.retry_after)
    return response


async def error_page(request: Request, status: int, reason: Phrase | str) -> Response:
    path = request.scope["path"]
    context = {
        "reason": reason,
        "code": status,
        "rules": find_game(path.lstrip("/").partition("/")[0]) or DEFAULT_GAME,
        "at_tables": path.startswith("/spanish-monte"),
    }
    # Our own faults must not wait for the database, which may be their cause.
    if status < 500:
        with suppress(Unavailable):
            return await page(request, "error.html", status, **context)
    return await page(
        request, "error.html", status, preferences=last_preferences(request), news=None, **context
    )


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def http_error(request: Request, error: HTTPException) -> Response:
        path = request.scope["path"]
        tidy = path.lower().rstrip(".,;:!)]/ ")
        if error.status_code == 404 and tidy != path and _PAGES.fullmatch(tidy):
            return see_other(tidy)
        reason: Phrase | str = error.detail
        if isinstance(reason, str) and error.status_code in _REASONS:
            reason = Phrase(_REASONS[error.status_code])
        response = await error_page(request, error.status_code, reason)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Refusal)
    async def refusal_page(request: Request, refusal: Refusal) -> Response:
        status = _STATUSES.get(type(refusal), 409)
        response = refused(await error_page(request, status, refusal.reason), refusal)
        return _with_refresh(request, response) if isinstance(refusal, Busy) else response

    logged_at = 0.0

    async def out_of_service(request: Request, error: Exception, shortage: str | None) -> Response:
        nonlocal logged_at
        if time.time() - logged_at > _SECONDS_BETWEEN_WARNINGS:
            logged_at = time.time()
            logging.getLogger("monte").warning("%s", shortage or error)
        return await _try_again_soon(request, Phrase("crowded" if shortage else "no database"))

    @app.exception_handler(StillMerging)
    async def still_merging(request: Request, _error: StillMerging) -> Response:
        return await _try_again_soon(request, Phrase("still merging"))

    @app.exception_handler(Unavailable)
    async def database_down(request: Request, error: Unavailable) -> Response:
        return await out_of_service(request, error, open_files.shortage(error))

    @app.exception_handler(OSError)
    async def system_refused(request: Request, error: OSError) -> Response:
        if shortage := open_files.shortage(error):
            return await out_of_service(request, error, shortage)
        raise error

    @app.exception_handler(Exception)
    async def crash(request: Request, _error: Exception) -> Response:
        """Starlette sends this reply from outside our middleware."""
        response = await _error_page_or_text(request, 500, Phrase("crash"))
        response.headers.update(SAFETY_HEADERS | {"cache-control": "no-store"})
        return response


async def _try_again_soon(request: Request, reason: Phrase) -> Response:
    response = await _error_page_or_text(request, 503, reason)
    response.headers["retry-after"] = "2"
    return _with_refresh(request, response)


async def _error_page_or_text(request: Request, status: int, reason: Phrase) -> Response:
    """Draw the error page, or answer in plain text if drawing is what has failed."""
    try:
        return await error_page(request, status, reason)
    except Exception:
        return PlainTextResponse(str(reason), status)


def _with_refresh(request: Request, response: Response) -> Response:
    if request.method == "GET":
        response.headers["refresh"] = "5"
    return response
