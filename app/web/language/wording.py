"""Putting messages, phrases, numbers and dates into one language."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import cached_property
from typing import Any, Literal

from babel import Locale
from babel.dates import format_skeleton, get_day_names
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent, get_decimal_symbol

from app.engine.cards import PACK, Card, name
from app.engine.phrases import Phrase, named
from app.engine.solitaire import Solitaire
from app.locales.english import ENGLISH
from app.locales.messages import Message
from app.web.language.catalogues import CATALOGUES, SOURCE

# Spanish changes "y" to "e" before an i sound, and "o" to "u" before an o sound. Babel doesn't.
_SPANISH_CHANGES = {
    "y": ("e", re.compile(r"h?[ií](?![aáeéoóuú])|i[aeo]n\b", re.IGNORECASE)),
    "o": ("u", re.compile(r"h?[oó]|8|11\b", re.IGNORECASE)),
}


class Noun(str):
    """A word with a gender, which a catalogue gives as `reina|2`.

    In a sentence, `{card:el|la}` is then the form that agrees with it: here the second.
    """

    gender: int

    def __new__(cls, text: str, gender: int) -> "Noun":
        noun = super().__new__(cls, text)
        noun.gender = gender
        return noun

    def __format__(self, forms: str) -> str:
        return forms.split("|")[self.gender - 1] if forms else str(self)


class Language:
    def __init__(self, code: str, region: Locale) -> None:
        self.code = code
        self.catalogue = CATALOGUES[code]
        # For dates and lists. Monte's English is British.
        self.locale = Locale.parse("en_GB") if code == SOURCE else region
        self._numbers = region

    def gettext(self, text: str, /, **facts: Any) -> str:
        return self.fill(self.catalogue.gettext(text), facts)

    def ngettext(self, text: str, plural: str, count: int, /, **facts: Any) -> str:
        return self.fill(self.catalogue.ngettext(text, plural, count), {"count": count} | facts)

    def pgettext(self, context: str, text: str, /, **facts: Any) -> str:
        return self.fill(self.catalogue.pgettext(context, text), facts)

    def translation(self, message: Message, count: int = 0) -> str:
        """As the catalogue has it, not filled in."""
        text, plural, context = message
        if plural:
            return self.catalogue.ngettext(text, plural, count)
        return self.catalogue.pgettext(context, text) if context else self.catalogue.gettext(text)

    def fill(self, text: str, facts: Mapping[str, Any], quote: Callable[[Any], str] = str) -> str:
        """Whole numbers are written the local way, so give a deal's number as text."""
        if not facts:
            return text
        words = {}
        for key, fact in facts.items():
            if isinstance(fact, int):
                fact = self.number(fact)
            fact = self.date(fact) if isinstance(fact, date) else self.say(fact)
            words[key] = fact if isinstance(fact, Noun) else quote(fact)
        return text.format_map(words)

    def say(self, phrase: Phrase | str) -> str:
        """A `Phrase` in this language. Any other text stays as it is."""
        if not isinstance(phrase, Phrase):
            return phrase
        text = self.translation(ENGLISH[phrase.code], phrase.facts.get("count", 0))
        if not phrase.facts:
            text, _, gender = text.partition("|")
            return Noun(text, int(gender or 1))
        parts = {key: self.say(part) for key, part in named(phrase.facts).items()}
        rank = parts.get("rank")
        # A card has the gender of its rank.
        if phrase.code == "card" and isinstance(rank, Noun):
            return Noun(self.fill(text, parts), rank.gender)
        return self.fill(text, parts)

    @cached_property
    def cards(self) -> Mapping[Card, str]:
        return {card: self.say(name(card)) for card in PACK}

    @cached_property
    def the_cards(self) -> Mapping[Card, str]:
        """Each card with its article. Worded once, since every move names some."""
        return {card: self.say(Phrase("the card", card=card)) for card in PACK}

    def name(self, rules: Solitaire) -> str:
        return self.say(game_name(rules))

    def daily_title(self, rules: Solitaire, day: date) -> str:
        return self.gettext("{game} daily, {day}", game=self.name(rules), day=day)

    def number(self, number: int) -> str:
        return str(number) if number < 1000 else format_decimal(number, locale=self._numbers)

    @property
    def has_decimal_comma(self) -> bool:
        """Whether 1.5 is written 1,5. Spreadsheets there split columns on semicolons."""
        return get_decimal_symbol(self._numbers) == ","

    def ordinal(self, rank: int) -> str:
        forms = {
            "one": self.pgettext("rank", "{number}st", number=rank),
            "two": self.pgettext("rank", "{number}nd", number=rank),
            "few": self.pgettext("rank", "{number}rd", number=rank),
        }
        other = self.pgettext("rank", "{number}th", number=rank)
        return forms.get(self.locale.ordinal_form(rank), other)

    def signed(self, number: float, decimals: int = 0) -> str:
        pattern = "#,##0." + "0" * decimals if decimals else "#,##0"
        digits = format_decimal(abs(number), pattern, locale=self._numbers)
        return ("+" if number > 0 else "−" if number < 0 else "") + digits

    def percent(self, whole: int) -> str:
        return format_percent(whole / 100, locale=self._numbers)

    def weekday(self, day: date, width: Literal["wide", "narrow"]) -> str:
        return str(get_day_names(width, "stand-alone", self.locale)[day.weekday()])

    def date(self, day: date, fields: str = "yMMMd") -> str:
        """The fields are a CLDR skeleton, which the language puts in its own order."""
        return format_skeleton(fields, day, locale=self.locale)

    def weekdays(self, width: Literal["wide", "narrow"]) -> list[str]:
        """From the first day of the local week."""
        names = get_day_names(width, "stand-alone", self.locale)
        return [names[(self.locale.first_week_day + day) % 7] for day in range(7)]

    def listed(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        words = list(items)
        text = format_list(words, style, self.locale)
        if self.code != "es" or len(words) < 2:
            return text
        start, conjunction, _ = text.removesuffix(words[-1]).rsplit(" ", 2)
        changed, before = _SPANISH_CHANGES[conjunction]
        return f"{start} {changed} {words[-1]}" if before.match(words[-1]) else text


def game_name(rules: Solitaire) -> Phrase | str:
    return Phrase(rules.slug) if rules.slug in ENGLISH else rules.name


def own_name(code: str) -> str:
    """What a language calls itself."""
    return capitalised(Locale.parse(code).language_name or code)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
