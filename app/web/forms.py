"""Reading posted forms."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl

from fastapi import Request

from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.locales.english import ENGLISH
from app.services.preferences import CHOICES

Form = dict[str, str]


def read_form(request: Request) -> Form:
    return dict(parse_qsl(request.scope["body"].decode(errors="replace"), keep_blank_values=True))


def read_query(request: Request) -> Form:
    return dict(request.query_params)


def optional_number(form: Form, field: str) -> int | None:
    return number(form, field, range(10**9)) if form.get(field, "").strip() else None


def seconds(form: Form, field: str) -> float:
    """A length of time, which may have a fraction. It is 0 if the field was left out."""
    whole, _, fraction = form.get(field, "").strip().partition(".")
    if re.fullmatch(r"[0-9]*", fraction):
        return number({field: whole}, field, range(10**9), 0) + float(f"0.{fraction}0")
    return number(form, field, range(10**9))


def number(form: Form, field: str, allowed: range, default: int | None = None) -> int:
    text = form.get(field, "").strip().removeprefix("+")
    value = int(text) if text.isdecimal() and len(text) <= 18 else None if text else default
    if value is None or value not in allowed:
        name = Phrase(f"field {field}") if f"field {field}" in ENGLISH else field
        raise Malformed(Phrase("bad number", field=name, least=allowed[0], most=allowed[-1]))
    return value


def choice(form: Form, field: str, choices: Sequence[str], default: str = "") -> str:
    text = form.get(field, "").strip().lower() or default
    if text not in choices:
        others = ", ".join(choices[:-1])
        raise Malformed(Phrase("bad choice", field=field, choices=others, last=choices[-1]))
    return text


def switch_in(form: Form, field: str) -> bool | None:
    """Read a field that is `on` or `off`, unless it was left out."""
    return choice(form, field, ("on", "off")) == "on" if form.get(field) else None


def level_in(form: Form) -> str | None:
    """Read the level that a new deal is to have, if the form names one."""
    return choice(form, "level", CHOICES["level"]) if form.get("level", "").strip() else None
