"""Server-sent events, which keep a page up to date: a table's, or a challenge's."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from typing import TypeVar

from fastapi import Request, Response
from fastapi.sse import EventSourceResponse, format_sse_event

from app.web.rendering import VARY

_IDLE_SECONDS = 30 * 60

T = TypeVar("T")


def event_stream(
    request: Request, changes: AsyncGenerator[T | None, None], draw: Callable[[T], bytes]
) -> Response:
    """Send each change as `draw` makes it, and a `ping` for each None.

    Unless the last event is `rest`, the page reconnects.
    """

    async def events() -> AsyncIterator[bytes]:
        changed_at = time.time()
        async with aclosing(changes):
            if request.scope["head"]:
                return
            async for change in changes:
                if change:
                    changed_at = time.time()
                    yield draw(change)
                else:
                    yield format_sse_event(data_str="", event="ping")
                if time.time() - changed_at > _IDLE_SECONDS:
                    yield format_sse_event(data_str="", event="rest")
                    return

    # The first header stops nginx from holding events back in its buffer.
    return EventSourceResponse(events(), headers={"x-accel-buffering": "no", "vary": VARY})
