"""What every request passes through: the cookie, the cross-site check, the body limit, its turn."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.phrases import Phrase
from app.web.context import is_browser
from app.web.errors import SAFETY_HEADERS, error_page
from app.web.language.links import LANGUAGE_COOKIE, language_in_address
from app.web.visitor import Jar, cookies_for, device_of, identify

BODY_LIMIT = 4096
PRACTICE_LIMIT = 32_768  # a practice game is sent whole


def _is_cross_site(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


async def _read_body(request: Request) -> tuple[int, Phrase] | None:
    """Read the body into the scope. If it is too large or cut off, return a status and a reason.

    Starlette's own limit refuses in English, and only after a route that reads no body has acted.
    """
    limit = PRACTICE_LIMIT if request.scope["path"].endswith("/practice") else BODY_LIMIT
    too_large = 413, Phrase("too large", most=limit)
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 9 or int(declared) > limit):
        return too_large
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return too_large
    except ClientDisconnect:
        return 400, Phrase("cut off")
    request.scope["body"] = body
    return None


class FrontDoor:
    """Identifies the visitor, checks the request, and adds cookies and headers to the reply."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        jar = Jar.of(scope, headers)
        caller = scope["caller"] = identify(scope, headers, jar)
        scope["head"] = scope["method"] == "HEAD"
        if scope["head"]:
            # A copy, so that the server still knows to leave the body out.
            scope = {**scope, "method": "GET"}
        scope["path"] = scope["path"].rstrip("/") or "/"
        is_get = scope["method"] == "GET"
        cross_site = not is_get and _is_cross_site(headers)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update(SAFETY_HEADERS)
                # A response that sets its own caching may be kept, so it gets no cookie.
                if "cache-control" not in sent:
                    sent.update({"cache-control": "no-store", "monte-device": device_of(caller)})
                    # Other sites' forms come without cookies, and so may a phone's hunt for icons.
                    is_astray = message["status"] == 404 and scope["path"] != "/join"
                    if not (cross_site or is_astray):
                        for cookie in cookies_for(caller, jar, headers):
                            sent.append("set-cookie", cookie)
                    if (code := language_in_address(request)) and is_browser(request):
                        sent.append("set-cookie", f"{LANGUAGE_COOKIE}={code}; Path=/; HttpOnly")
            await send(message)

        request = Request(scope, receive)
        fault = (403, Phrase("cross-site")) if cross_site else None
        if not fault and (not is_get or "content-length" in headers):
            fault = await _read_body(request)
        app = await error_page(request, *fault) if fault else self.app
        turnstile = caller.machinery.turnstile
        if (not is_get and not caller.is_new) or scope["path"] == "/healthz":
            move = turnstile.begin_move()
            try:
                await app(scope, receive, send_with_headers)
            finally:
                turnstile.end_move(move)
        else:
            async with turnstile.visit(caller.handicap):
                await app(scope, receive, send_with_headers)
