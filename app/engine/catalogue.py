"""The solitaire games, and finding one by any of its names."""

import re
from pkgutil import resolve_name
from unicodedata import normalize

from app.engine.solitaire import Solitaire

# Each game's file in `games/`, and its class. They are offered in this order.
_LISTED = (
    "monte_carlo:MonteCarlo",
    "thirteens:Thirteens",
    "nestor:Nestor",
    "simple_pairs:SimplePairs",
    "klondike:Klondike",
    "klondike:KlondikeThree",
    "freecell:FreeCell",
    "spider:Spider",
    "spider:SpiderTwo",
    "spider:SpiderFour",
    "pyramid:Pyramid",
    "tripeaks:TriPeaks",
    "la_belle_lucie:LaBelleLucie",
)
_CLASSES = [resolve_name(f"app.engine.games.{name}") for name in _LISTED]

GAMES: dict[str, Solitaire] = {game.slug: game() for game in _CLASSES}
DEFAULT_GAME = GAMES["monte-carlo"]


def variants_of(rules: Solitaire) -> list[Solitaire]:
    """The games that share an entry with this one, itself included."""
    entry = rules.variant_of or rules.slug
    return [game for game in GAMES.values() if entry in (game.slug, game.variant_of)]


def bare_name(text: str) -> str:
    """A game's name without its case, accents, spacing, punctuation and a last "solitaire"."""
    # Taken apart, a letter's accent is a mark of its own, which goes with the punctuation.
    letters = re.sub(r"[\W_]", "", normalize("NFD", text).lower().replace("&", "and"))
    return letters.removesuffix("solitaire") or letters


_BY_NAME = {
    bare_name(name): rules
    for rules in GAMES.values()
    for name in (rules.slug, rules.name, *rules.other_names.split(","))
    if name
}


def find_game(text: str) -> Solitaire | None:
    return GAMES.get(text) or _BY_NAME.get(bare_name(text))
