"""The pages that search engines may index. Each has a twin in every other language."""

from app.engine.catalogue import DEFAULT_GAME, GAMES
from app.web.language.catalogues import CATALOGUES, SOURCE

PUBLIC_PATHS = (
    *(f"/{slug}{page}" for slug in (*GAMES, "spanish-monte") for page in ("", "/rules")),
    *("/games", "/today", "/privacy"),
)


def twins_of(path: str) -> dict[str, str]:
    """A public page's address in each language; or nothing, for any other page."""
    path = f"/{DEFAULT_GAME.slug}" if path == "/" else path
    if path not in PUBLIC_PATHS:
        return {}
    return {code: path if code == SOURCE else f"{path}?language={code}" for code in CATALOGUES}
