"""Cards as markup, in one language. They are most of a board, so each is drawn only once."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from types import SimpleNamespace
from typing import Any

from markupsafe import Markup

from app.engine.catalogue import GAMES
from app.engine.solitaire import Solitaire
from app.web.solitaire.building.stacks import Stack
from app.web.solitaire.family import Marks, Tally

_PAIRING_CARDS = "macros/cards.html"
_ANY_MARKS = (("any-marks", ""),)


class CardDrawing:
    def __init__(self, macros: Callable[[str], Any]) -> None:
        """`macros` gives those of a template."""
        self._macros = macros
        self._card = lru_cache(maxsize=20_000)(self._draw_card)
        self._marks = lru_cache(maxsize=5_000)(self._draw_marks)
        self._stack_start = lru_cache(maxsize=5_000)(self._draw_stack_start)
        self._tally = cache(self._draw_tally)
        self.stock = cache(self._draw_stock)

    def look(self, rules: Solitaire) -> Any:
        """The macros and texts of a game's own template."""
        return self._macros(f"games/{rules.slug}.html")

    def cards(self, rules: Solitaire, views: Iterable[Any], macro: str, picked: str = "") -> Markup:
        return Markup("".join(map(partial(self._card, rules.slug, macro, picked), views)))

    def stacks(
        self, rules: Solitaire, stacks: Iterable[tuple[Stack, Any]], macro: str, picked: str
    ) -> Markup:
        card = partial(self._card, rules.slug, macro, picked)
        parts: list[str] = []
        for stack, views in stacks:
            parts += self._stack_start(rules.slug, macro, stack), *map(card, views), "</div>"
        return Markup("".join(parts))

    def tracker(self, tallies: Iterable[Tally]) -> Markup:
        return Markup("".join(map(self._tally, tallies)))

    def _draw_card(self, slug: str, macro: str, picked: str, view: Any) -> str:
        # Marks come in far more kinds than there are cards on spots, so they are drawn apart.
        if view.marks and view.marks != _ANY_MARKS:
            card = self._card(slug, macro, picked, view._replace(marks=_ANY_MARKS))
            return card.replace(self._marks(_ANY_MARKS), self._marks(view.marks))
        look = self.look(GAMES[slug])
        draw = getattr(self._macros(getattr(look, "cards", _PAIRING_CARDS)), macro)
        lay = getattr(look, "lay", None) or look.place  # its released name
        return str(lay(view, draw, picked))

    def _draw_marks(self, marks: Marks) -> str:
        return str(self._macros(_PAIRING_CARDS).marks(SimpleNamespace(marks=marks)))

    def _draw_stack_start(self, slug: str, macro: str, stack: Stack) -> str:
        look = self.look(GAMES[slug])
        draw = self._macros(look.cards).stack_start
        return str(draw(stack, look.pile_name(stack.pile), macro == "card_button"))

    def _draw_stock(
        self, slug: str, count: int, invites: bool, is_hinted: bool, is_disabled: bool
    ) -> Markup:
        draw = self._macros(_PAIRING_CARDS).stock
        return Markup(draw(self.look(GAMES[slug]), count, invites, is_hinted, is_disabled))

    def _draw_tally(self, tally: Tally) -> str:
        return str(self._macros(_PAIRING_CARDS).tally_item(*tally))
