"""Deals that were proved winnable beforehand, for games in which that would keep a player waiting.

A game's list is the file here that is named after its slug. `make deals` writes them.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from app.engine.solitaire import Solitaire


@cache
def proved_deals(rules: Solitaire) -> Mapping[int, str]:
    """Each listed deal with its grade. Most games have none."""
    listing = files(__name__) / f"{rules.slug}.txt"
    # A class that extends a game inherits its slug, and may have changed its rules.
    if "slug" not in vars(type(rules)) or not listing.is_file():
        return {}
    lines = listing.read_text(encoding="ascii").splitlines()
    return {int(deal): grade for deal, grade in map(str.split, lines)}
