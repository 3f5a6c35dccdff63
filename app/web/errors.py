"""Every error is an HTML page that says what happened and where to go next."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.engine.catalogue import DEFAULT_GAME, find_game
from app.engine.errors import Malformed, Refusal
from app.services.preferences import Preferences
from app.services.rooms import NoSuchTable
from app.services.searches import Busy
from app.web.rendering import page

_HEADINGS = {
    404: "That card isn't in the pack",
    503: "One moment, please",
    500: "Something went wrong",
}
_REASONS = {
    404: "There is no page at this address.",
    405: "This address doesn't take that kind of request.",
}


def refusal_status(refusal: Refusal) -> int:
    if isinstance(refusal, NoSuchTable):
        return 404
    if isinstance(refusal, Busy):
        return 503
    return 422 if isinstance(refusal, Malformed) else 409


async def error_page(request: Request, status: int, reason: str) -> Response:
    rules = find_game(request.scope["path"].lstrip("/").partition("/")[0]) or DEFAULT_GAME
    heading = _HEADINGS.get(status, "That didn't work")
    context = {"heading": heading, "reason": reason, "rules": rules, "code": status}
    context["at_tables"] = request.scope["path"].startswith("/spanish-monte")
    if status not in (404, 409, 422):
        # These must not wait for the database, even to learn the theme.
        context["preferences"] = Preferences()
    return await page(request, "error.html", status, **context)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def http_error(request: Request, error: HTTPException) -> Response:
        reason = error.detail
        if reason == HTTPStatus(error.status_code).phrase:
            reason = _REASONS.get(error.status_code, reason)
        response = await error_page(request, error.status_code, reason)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return await error_page(request, refusal_status(refusal), str(refusal))

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, _error: ClientDisconnect) -> Response:
        return await error_page(request, 400, "The request was cut off, so nothing was changed.")

    @app.exception_handler(Exception)
    async def crash(request: Request, _error: Exception) -> Response:
        return await error_page(request, 500, "The fault is ours. Your saved games are not harmed.")
