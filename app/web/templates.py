"""The templates, in one language."""

import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from app.engine import cards
from app.engine.catalogue import DEFAULT_GAME, GAMES, variants_of
from app.engine.phrases import Phrase
from app.machinery.limits import ACTIONS_A_GAME
from app.resources import LOCALES, TEMPLATES
from app.services.solitaire.playing import LONGEST_PAUSE
from app.services.solitaire.results import log_is_full
from app.services.spanish_monte.rooms import DAYS_KEPT
from app.web.assets import FINGERPRINT, static_url
from app.web.language.catalogues import CATALOGUES
from app.web.language.wording import Language, capitalised, clock, own_name
from app.web.names import LONGEST_NAME, LONGEST_TITLE
from app.web.solitaire import narration
from app.web.solitaire.drawing import Drawing
from app.web.solitaire.results import help_in
from app.web.way_back import side, to_game


def read_sources(code: str) -> dict[str, str]:
    """All at once, so that drawing a page needs no file to be opened."""
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8")
        # A language's own rules pages stand in for the English ones.
        for folder in (TEMPLATES, LOCALES / code)
        for path in folder.rglob("*")
        if path.suffix in (".html", ".txt", ".xml")
    }


class _Environment(Environment):
    def make_globals(self, d: Mapping[str, Any] | None) -> dict[str, Any]:
        """A plain dict. Each render copies it, and Jinja's own chain of them is slow to copy."""
        return {**self.globals, **(d or {})}


class Templates:
    def __init__(self, lang: Language, sources: Mapping[str, str]) -> None:
        self.lang = lang
        self._jinja = _Environment(
            loader=DictLoader(sources),
            extensions=["jinja2.ext.i18n"],
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._macros: Callable[[str], Any] = cache(
            lambda name: self._jinja.get_template(name).module
        )
        self._jinja.globals.update(
            Drawing(lang, self._macros).for_templates(),
            _=self._gettext,
            ngettext=self._ngettext,
            pgettext=self._pgettext,
            phrase=lambda code, **facts: lang.say(Phrase(code, **facts)),
            lang=lang,
            languages={code: own_name(code) for code in CATALOGUES},
            static=static_url,
            games=GAMES,
            solitaire=lambda rules: lang.gettext("{game} Solitaire", game=lang.name(rules)),
            variants_of=variants_of,
            caption=partial(narration.caption, lang),
            daily_title=self._daily_title,
            help_in=partial(help_in, lang),
            until_tomorrow=lambda: divmod(-int(time.time()) % 86_400 // 60, 60),
            ACTIONS_A_GAME=ACTIONS_A_GAME,
            DEFAULT_GAME=DEFAULT_GAME.slug,
            LONGEST_NAME=LONGEST_NAME,
            LONGEST_TITLE=LONGEST_TITLE,
            LONGEST_PAUSE=LONGEST_PAUSE,
            RELEASE=FINGERPRINT,
            TABLE_DAYS=DAYS_KEPT,
            side=side,
            to_game=to_game,
        )
        self._jinja.tests.update(full=log_is_full)
        self._jinja.filters.update(
            say=lang.say,
            name=lang.name,
            number=lang.number,
            signed=lang.signed,
            percent=lang.percent,
            date=lang.date,
            card_name=lambda card: lang.cards.get(card, ""),
            printed=cards.printed,
            moment=lambda seconds: datetime.fromtimestamp(int(seconds), UTC),
            clock=clock,
            capitalised=capitalised,
        )

    def render(self, name: str, /, **context: Any) -> str:
        return self._jinja.get_template(name).render(context)

    # A message has braces, as in Python and the scripts. It holds no markup, but its facts may.
    def _gettext(self, text: str, /, **facts: Any) -> Markup:
        return Markup(self.lang.fill(self.lang.catalogue.gettext(text), facts, escape))

    def _ngettext(self, text: str, plural: str, count: int, /, **facts: Any) -> Markup:
        text = self.lang.catalogue.ngettext(text, plural, count)
        return Markup(self.lang.fill(text, {"count": count} | facts, escape))

    def _pgettext(self, context: str, text: str, /, **facts: Any) -> Markup:
        return Markup(self.lang.fill(self.lang.catalogue.pgettext(context, text), facts, escape))

    @pass_context
    def _daily_title(self, context: Context, game: str, deal: int | str) -> str:
        """Empty unless the route named this deal to `page`, and it is a daily."""
        day = context.get("days", {}).get((game, int(deal)))
        return self.lang.daily_title(GAMES[game], day) if day and game in GAMES else ""
