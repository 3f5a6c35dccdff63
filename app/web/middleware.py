"""What every request passes through: the cookie, the cross-site check, the body limit, its turn."""

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.phrases import Phrase
from app.web.errors import SAFETY_HEADERS, error_page
from app.web.visitor import Jar, cookies_for, device_of, identify

BODY_LIMIT = 4096


def _is_cross_site(headers: dict[bytes, bytes]) -> bool:
    if site := headers.get(b"sec-fetch-site"):
        return site not in (b"same-origin", b"none")
    origin = headers.get(b"origin")
    return origin is not None and origin.partition(b"://")[2] != headers.get(b"host")


async def _read_body(scope: Scope, receive: Receive, declared: bytes) -> tuple[int, Phrase] | None:
    """Before any route acts. Returns what was wrong, if anything.

    Starlette's own limit refuses in plain English, and only after a route that reads no body has
    acted. Reading through it here instead made a move 3% dearer.
    """
    too_large = declared.isdigit() and (len(declared) > 9 or int(declared) > BODY_LIMIT)
    body = b""
    while not too_large:
        message = await receive()
        if message["type"] != "http.request":
            return 400, Phrase("cut off")
        body += message.get("body", b"")
        too_large = len(body) > BODY_LIMIT
        if not (too_large or message.get("more_body")):
            scope["body"] = body
            return None
    return 413, Phrase("too large", most=BODY_LIMIT)


class FrontDoor:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = dict(scope["headers"])
        jar = Jar.of(scope, headers)
        caller = scope["caller"] = identify(scope, headers, jar)
        scope["htmx"] = headers.get(b"hx-request") == b"true"
        scope["gzip"] = b"gzip" in headers.get(b"accept-encoding", b"")
        scope["accept-language"] = headers.get(b"accept-language", b"").decode("latin-1")
        scope["head"] = scope["method"] == "HEAD"
        if scope["head"]:
            # A copy, so that the server still knows to leave the body out.
            scope = {**scope, "method": "GET"}
        if scope["path"].endswith("/"):
            scope["path"] = scope["path"].rstrip("/") or "/"
        cross_site = scope["method"] != "GET" and _is_cross_site(headers)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = [*message["headers"], *SAFETY_HEADERS]
                # A response that sets its own caching may be kept, so it gets no cookie.
                if b"cache-control" not in dict(sent):
                    sent.append((b"cache-control", b"no-store"))
                    sent.append((b"monte-device", device_of(caller).encode()))
                    # Other sites' forms come without cookies, and so may a phone's hunt for icons.
                    if not (cross_site or message["status"] == 404):
                        sent += [(b"set-cookie", it) for it in cookies_for(caller, jar, headers)]
                message["headers"] = sent
            await send(message)

        fault = (403, Phrase("cross-site")) if cross_site else None
        if not fault and (scope["method"] != "GET" or b"content-length" in headers):
            fault = await _read_body(scope, receive, headers.get(b"content-length", b""))
        app = await error_page(Request(scope), *fault) if fault else self.app
        turnstile = caller.machinery.turnstile
        if (scope["method"] != "GET" and not caller.is_new) or scope["path"] == "/healthz":
            move = turnstile.begin_move()
            try:
                await app(scope, receive, send_with_headers)
            finally:
                turnstile.end_move(move)
        else:
            async with turnstile.visit(caller.kind):
                await app(scope, receive, send_with_headers)
