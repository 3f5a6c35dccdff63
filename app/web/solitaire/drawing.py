"""Tables as markup, in one language. Piles and cards are most of a reply, so they are cached."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup

from app.engine.solitaire import Solitaire
from app.web.solitaire.placing import Placing, overlaps
from app.web.solitaire.table_view import pile_name


def sprite_of(rules: Solitaire) -> str:
    """The picture file that holds the faces of a game's cards."""
    return "building" if overlaps(rules) else "deck"


def sheets_of(rules: Solitaire) -> list[str]:
    """The style sheets that lay out a game's table."""
    return ["piles", *(["overlapping"] if overlaps(rules) else []), f"games/{rules.slug}", "marks"]


def style_of(rules: Solitaire) -> str:
    """The classes that tell the style sheets what kind of table this is."""
    builds = [pile.builds for pile in rules.piles if pile.builds]
    classes = {
        "overlapping": overlaps(rules),
        "removing": rules.removes,
        "adding-up": getattr(rules.removes, "total", None),
        "red-and-black": any(build.suits == "other colour" for build in builds),
    }
    return " ".join(name for name, holds in classes.items() if holds)


def template_functions(macros: Callable[[str], Any]) -> dict[str, Any]:
    """What templates call to draw a table. `macros` gives those of the template with some name."""

    def cached(macro: str, most: int) -> Callable[..., Markup]:
        return lru_cache(most)(lambda *facts: getattr(macros("table/cards.html"), macro)(*facts))

    return {
        "about": lambda rules: macros(f"games/{rules.slug}.html"),
        "draw_card": cached("card", 20_000),
        "draw_pile": cached("pile", 10_000),
        "draw_tally": cached("tally", 1_000),
        "lanes_of": cache(lambda rules: Placing(rules, rules.layout).lanes()),
        "pile_name": pile_name,
        "sheets_of": sheets_of,
        "sprite_of": sprite_of,
        "style_of": cache(style_of),
    }
