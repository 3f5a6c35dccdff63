"""A language that a link names, as in `?language=es`."""

from fastapi import Request

from app.web.language.catalogues import CATALOGUES

# Keeps it until the browser closes, so that the moves and pages after that link are in it too.
LANGUAGE_COOKIE = "language"


def language_in_address(request: Request) -> str:
    """Empty if it names none that Monte speaks."""
    named = request.query_params.get("language", "") if request.scope["query_string"] else ""
    return named if named in CATALOGUES else ""
