"""What every request passes through: the cross-site check, the cookie and the safety headers."""

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.errors import error_page
from app.web.forms import BODY_LIMIT, TOO_LARGE
from app.web.visitor import Visitor

SAFETY_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        b"object-src 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


def _is_cross_site(headers: dict[bytes, bytes]) -> bool:
    if site := headers.get(b"sec-fetch-site"):
        return site not in (b"same-origin", b"none")
    origin = headers.get(b"origin")
    return origin is not None and origin.partition(b"://")[2] != headers.get(b"host")


def _is_too_large(headers: dict[bytes, bytes]) -> bool:
    length = headers.get(b"content-length", b"")
    return length.isdigit() and (len(length) > 9 or int(length) > BODY_LIMIT)


class FrontDoor:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = dict(scope["headers"])
        visitor = scope["visitor"] = Visitor.from_headers(headers)
        scope["htmx"] = headers.get(b"hx-request") == b"true"
        scope["gzip"] = b"gzip" in headers.get(b"accept-encoding", b"")
        scope["head"] = scope["method"] == "HEAD"
        if scope["head"]:
            # A copy, so that the server still knows to leave the body out.
            scope = {**scope, "method": "GET"}
        if scope["path"].endswith("/"):
            scope["path"] = scope["path"].rstrip("/") or "/"
        # A cross-site POST comes without the cookie, and a new one would replace the player's.
        cross_site = scope["method"] != "GET" and _is_cross_site(headers)
        renew = not cross_site and (visitor.is_new or not scope["htmx"])

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = [*message["headers"], *SAFETY_HEADERS]
                # A response that sets its own caching is the same for all, and gets no cookie.
                if b"cache-control" not in dict(sent):
                    sent.append((b"cache-control", b"no-store"))
                    if renew:
                        cookie = visitor.cookie(secure=scope["scheme"] == "https")
                        sent.append((b"set-cookie", cookie))
                message["headers"] = sent
            await send(message)

        app = self.app
        if cross_site:
            reason = "That request came from another site, so nothing was changed."
            app = await error_page(Request(scope), 403, reason)
        elif _is_too_large(headers):
            app = await error_page(Request(scope), 413, TOO_LARGE)
        await app(scope, receive, send_with_headers)
