"""Files to keep, and the rules for those that a spreadsheet opens."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.types import Send

from app.services.record.exporting import Gone
from app.store.errors import Unavailable
from app.web.forms import choice, read_query

UTF8_MARK = "\ufeff"  # at a CSV file's start, it tells Excel the encoding
_SEPARATORS = {"comma": ",", "semicolon": ";"}


class _Download(StreamingResponse):
    async def stream_response(self, send: Send) -> None:
        """Send the file. If reading fails, drop the connection, so that it can't pass for whole."""
        with suppress(Gone, Unavailable):
            await super().stream_response(send)


def download(content: AsyncIterator[str], name: str, media_type: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return _Download(content, media_type=media_type, headers=headers)


def separator_in(request: Request) -> str:
    return _SEPARATORS[choice(read_query(request), "separator", tuple(_SEPARATORS), "comma")]


def csv_lines(rows: Iterable[Sequence[object]], separator: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet might read as anything but text."""
    plain = name[:1].isalpha() and not any(map(str.isdigit, name))
    return name if plain and name.upper() not in ("TRUE", "FALSE") else f"'{name}"


def as_time(seconds: float) -> str:
    """Write a moment in UTC, as a spreadsheet reads one."""
    return f"{datetime.fromtimestamp(int(seconds), UTC):%Y-%m-%d %H:%M:%S}"
