"""Compressing replies, for those who accept gzip."""

import re

from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Receive, Scope, Send

_REFUSES_GZIP = re.compile(r"gzip\s*;\s*q=0(\.0*)?\s*(,|$)", re.IGNORECASE)


def accepts_gzip(headers: Headers) -> bool:
    accepted = headers.get("accept-encoding", "")
    return "gzip" in accepted and not _REFUSES_GZIP.search(accepted)


class Compression(GZipMiddleware):
    """Starlette's middleware, which by itself takes `gzip;q=0` for a yes."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and accepts_gzip(Headers(scope=scope)):
            await super().__call__(scope, receive, send)
        else:
            await self.app(scope, receive, send)
