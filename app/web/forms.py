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
    return number(form, field, range(10**9)) if form.get(field, "").strip() else None


def number(form: Form, field: str, allowed: range, default: int | None = None) -> int:
    text = form.get(field, "").strip().removeprefix("+")
    value = int(text) if text.isdecimal() and len(text) <= 18 else None if text else default
    if value is None or value not in allowed:
        raise Malformed(f"“{field}” must be a whole number from {allowed[0]} to {allowed[-1]:,}.")
    return value


def choice(form: Form, field: str, choices: Sequence[str], default: str = "") -> str:
    text = form.get(field, "").strip().lower() or default
    if text not in choices:
        raise Malformed(f"The {field} must be {', '.join(choices[:-1])} or {choices[-1]}.")
    return text
