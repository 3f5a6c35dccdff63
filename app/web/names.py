"""The name that a person types, made fit to show to others."""

import unicodedata
from collections.abc import Mapping
from functools import cache

from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.engine.spanish_monte.table import BOTS
from app.locales.english import ENGLISH
from app.services.names import likeness
from app.web.language.catalogues import CATALOGUES

LONGEST_NAME = 20
LONGEST_TITLE = 40  # of a group

# They shape Persian and Indian words, and hold emoji together.
_JOINERS = "\u200c\u200d"
# Letters and symbols by their category, which draw nothing.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"), " ")


def tidy_name(typed: str, *, among_bots: bool = False, longest: int = LONGEST_NAME) -> str:
    """Clean a typed name of control characters, which could reorder or hide the text around it.

    The result is empty if nothing in it can be seen.
    """
    kept = (
        character
        for character in unicodedata.normalize("NFC", typed).translate(_BLANKS)
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in ("Cc", "Cf")
    )
    name = " ".join("".join(kept).split()).strip(" " + _JOINERS)
    if len(name) > longest:
        raise Malformed(Phrase("name too long", most=longest))
    if reserved := _reserved(among_bots).get(_letters(name)):
        raise Malformed(Phrase("name reserved", name=reserved))
    return name if is_visible(name) else ""


def is_visible(name: str) -> bool:
    return any(
        unicodedata.category(character)[0] in "LNPS" for character in name.translate(_BLANKS)
    )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, likeness(name)))


@cache
def _reserved(among_bots: bool) -> Mapping[str, str]:
    """The names that nobody may take, in every language, since each person reads their own."""
    bots = [ENGLISH[f"bot {bot}"] for bot in BOTS if among_bots]
    names = [catalogue.gettext("You") for catalogue in CATALOGUES.values()]
    for catalogue in CATALOGUES.values():
        names += [catalogue.pgettext(bot.context, bot.text) for bot in bots]
    return {_letters(name): name for name in names}
