"""The coach's sentences, with their cards drawn in them."""

from collections.abc import Container

from markupsafe import Markup, escape

from app.engine.cards import Card, printed
from app.engine.phrases import Phrase, named
from app.locales.english import ENGLISH
from app.web.language.wording import Language

# The variation selector keeps a phone from drawing a suit as an emoji.
_PIPS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}
_CHIP = Markup('<span class="chip {} {}" data-face="{}" aria-hidden="true"></span>')
_CHIPS = Markup('<span class="chips">{}<span class="spoken">{}</span></span>')
_ROLES = ("take", "leave", "meet", "played")


def pictured(lang: Language, phrase: Phrase, role: str = "", plain: Container[Card] = ()) -> Markup:
    """Each card is a small picture, coloured like its mark unless `plain`, with a spoken name."""
    if not phrase.facts:
        return escape(lang.say(phrase))
    if phrase.code == "the card":
        return _CHIPS.format(_face(phrase, role, plain), lang.say(phrase))
    if phrase.code == "with":
        faces = _face(phrase.facts["first"], role, plain) + _face(phrase.facts["rest"], role, plain)
        return _CHIPS.format(faces, lang.say(phrase))
    parts = {
        key: pictured(lang, part, key if key in _ROLES else role, plain)
        if _has_cards(part)
        else part
        for key, part in named(phrase.facts).items()
    }
    text = lang.translation(ENGLISH[phrase.code], phrase.facts.get("count", 0))
    return Markup(lang.fill(text, parts, escape))


def _face(the_card: Phrase, role: str, plain: Container[Card]) -> Markup:
    card = the_card.facts["card"]
    return _CHIP.format(card[1], "" if card in plain else role, printed(card[0]) + _PIPS[card[1]])


def _has_cards(part: object) -> bool:
    return isinstance(part, Phrase) and (
        part.code == "the card" or any(map(_has_cards, named(part.facts).values()))
    )
