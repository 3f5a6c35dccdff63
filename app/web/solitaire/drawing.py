"""Tables as markup, in one language. Piles and cards are most of a reply, so they are cached."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import starmap
from typing import Any

from markupsafe import Markup

from app.engine.piles import Build
from app.engine.solitaire import Solitaire
from app.services.challenges.sums import has_sums
from app.web.language.wording import Language
from app.web.solitaire.captions import captions_at, has_captions, has_open_stock
from app.web.solitaire.placing import Placing, has_deck, overlaps
from app.web.solitaire.table_view import TableView, pile_name


def packs_of(rules: Solitaire, four_colours: bool) -> list[str]:
    """Every picture that a game's faces may come from. The last is for large print."""
    four = "warm-and-dark" if "red-and-black" in style_of(rules) and overlaps(rules) else "four"
    if overlaps(rules):
        faces = ["top", *(["side"] if getattr(rules.stock, "cards", 0) > 1 else []), "large"]
    else:
        faces = ["bold", *([] if rules.bold_faces else ["full"]), "giant"]
    return [f"img/{four if four_colours else 'two'}/{name}.svg" for name in faces]


def sheets_of(rules: Solitaire) -> list[str]:
    """The style sheets that lay out a game's table."""
    needed = {
        "piles": True,
        "overlapping": overlaps(rules),
        "runs": has_runs(rules),
        "peaks": has_peaks(rules) or has_captions(rules),
        "stalled": rules.can_stall,
        f"game-{rules.slug}": True,
        "marks": True,
    }
    return [name for name, is_needed in needed.items() if is_needed]


def scripts_of(rules: Solitaire, page: str) -> list[str]:
    """A page's module, among those that only some games need. They run in this order."""
    needed = {
        "table/dead_end": rules.has_dead_ends or rules.can_stall,
        page: True,
        "table/other_places": any(rules.piles[pile].spreads for pile in rules.takers),
        "table/runs": has_runs(rules),
        "table/whole_runs": rules.whole_runs,
        "table/stalled": rules.can_stall,
        "table/captions": has_captions(rules),
        "table/open_stock": has_open_stock(rules),
        "table/wrong_sums": has_sums(rules),
    }
    return [name for name, is_needed in needed.items() if is_needed]


def has_runs(rules: Solitaire) -> bool:
    """Whether only the run at the end of a column can move."""
    return any(isinstance(pile.lifts, Build) for pile in rules.piles)


def has_peaks(rules: Solitaire) -> bool:
    """Whether single cards lie over others."""
    return any(pile.covered_by for pile in rules.piles)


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


class Drawing:
    def __init__(self, lang: Language, macros: Callable[[str], Any]) -> None:
        """`macros` gives those of the template with some name."""
        self._lang, self._macros = lang, macros
        self._lanes = cache(lambda rules: Placing(rules, rules.layout).lanes())
        self._pile = self._cached("table/cards.html", "pile")
        self._whole_runs = self._cached("table/cards.html", "whole_runs")
        self._tally = self._cached("table/tracker.html", "tally")
        self._deck = self._cached("table/stock.html", "deck")

    def for_templates(self) -> dict[str, Callable[..., Any]]:
        return {
            "about": lambda rules: self._macros(f"games/{rules.slug}.html"),
            "draw_card": self._cached("table/cards.html", "card"),
            "draw_piles": self.piles,
            "draw_stock_beside": self._cached("table/stock.html", "beside"),
            "draw_tallies": lambda tallies: _joined(starmap(self._tally, tallies)),
            "draw_tracker_key": self._cached("table/tracker.html", "key"),
            "has_deck": cache(has_deck),
            "packs_of": packs_of,
            "pile_name": cache(lambda rules, pile: self._lang.say(pile_name(rules, pile))),
            "scripts_of": scripts_of,
            "sheets_of": sheets_of,
            "style_of": style_of,
        }

    def piles(self, table: TableView) -> Markup:
        """Every pile, in reading order."""
        rules, purpose, piles, stock, redeals, kings, run = table
        captions, parts = captions_at(self._lang, rules, run, redeals), []
        if rules.whole_runs:
            parts.append(self._whole_runs(rules.whole_runs, kings))
        for lane in self._lanes(rules):
            if not rules.piles[lane[0]].shows:
                parts.append(self._deck(rules, stock, purpose))
            elif len(lane) == 1:
                parts.append(self._pile(rules, piles[lane[0]], purpose, captions.get(lane[0], "")))
            else:
                fans = _joined(self._pile(rules, piles[number], purpose) for number in lane)
                parts.append(self._macros("table/cards.html").lane(lane[0], fans))
        return _joined(parts)

    def _cached(self, template: str, macro: str) -> Callable[..., Markup]:
        return lru_cache(10_000)(lambda *facts: getattr(self._macros(template), macro)(*facts))


def _joined(parts: Iterable[Markup]) -> Markup:
    return Markup("".join(parts))
