"""Which language a request gets."""

import re
from datetime import date
from functools import lru_cache

from babel import Locale, localedata

from app.web.language.catalogues import CATALOGUES, SOURCE
from app.web.language.wording import Language

PREFERENCES = ("auto", *CATALOGUES)

_LONGEST_HEADER = 400
_RANGE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z0-9-]+))?(?:;q=([01](?:\.\d*)?))?")


def _accepted(header: str) -> list[tuple[str, str]]:
    """The languages of an Accept-Language header, each with its region: the most wanted first."""
    found = filter(None, map(_RANGE.fullmatch, "".join(header.lower().split()).split(",")))
    weighed = [(float(match[3] or 1), match[1], match[2] or "") for match in found]
    weighed.sort(key=lambda item: -item[0])
    return [(code, region) for weight, code, region in weighed if weight]


class Languages:
    def __init__(self) -> None:
        self._by_style: dict[tuple[str, ...], Language] = {}
        self._remembered = lru_cache(maxsize=1024)(self._choose)

    def choose(self, preference: str, header: str) -> Language:
        """Choose the preferred one; with `auto`, Accept-Language's best match; else English."""
        return self._remembered(preference, header[:_LONGEST_HEADER])

    def _choose(self, preference: str, header: str) -> Language:
        accepted = _accepted(header)
        wishes = (preference, *(code for code, _ in accepted), SOURCE)
        code = next(wish for wish in wishes if wish in CATALOGUES)
        # Mexico writes 1,234.5 and begins its week on Sunday; Spain, 1.234,5 and Monday.
        regional = (f"{code}_{region.upper()}" for asked, region in accepted if asked == code)
        language = Language(code, Locale.parse(next(filter(localedata.exists, regional), code)))
        # Regions that write numbers and dates alike share one, and its compiled templates.
        style: tuple[str, ...] = (
            code,
            language.number(1_234_567),
            language.signed(-0.5, 2),
            language.percent(50),
        )
        style += (language.date(date(2026, 9, 30)), *language.weekdays("narrow"))
        return self._by_style.setdefault(style, language)
