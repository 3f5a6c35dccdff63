"""Reading posted forms."""

from collections.abc import Sequence
from urllib.parse import parse_qsl

from fastapi import HTTPException, Request

from app.engine.errors import Malformed

BODY_LIMIT = 4096
TOO_LARGE = f"That request is too large: the most is {BODY_LIMIT:,} bytes."

Form = dict[str, str]


async def read_form(request: Request) -> Form:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > BODY_LIMIT:
            raise HTTPException(413, TOO_LARGE)
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def optional_number(form: Form, field: str) -> int | None:
    text = form.get(field, "").strip()
    if not text:
        return None
    if not text.isdecimal() or len(text) > 18:
        raise Malformed(f"The {field} must be a whole number, 0 or more.")
    return int(text)


def choice(form: Form, field: str, choices: Sequence[str], default: str = "") -> str:
    text = form.get(field, "").strip().lower() or default
    if text not in choices:
        raise Malformed(f"The {field} must be {', '.join(choices[:-1])} or {choices[-1]}.")
    return text
