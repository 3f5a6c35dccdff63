"""Deal numbers. A number gives the same cards for ever, and the same as in PySolFC."""

import random
import re
import unicodedata
from collections.abc import Iterator

from app.engine.cards import PACK, RANKS, Card
from app.engine.errors import Malformed
from app.engine.phrases import Phrase

LAST_DEAL = 10**20
ALLOWED = Phrase("deal numbers", last=LAST_DEAL)

_FIRST_LONG_DEAL = 32_000
_PACK_BY_SUIT = tuple(rank + suit for suit in "CSHD" for rank in RANKS)
_LONGEST_TEXT = 200
_LABEL = re.compile(r"^(?:deal|game|no\.?|number)?[:#]*")
# Separators must group thousands, so that "1.5" is refused and not read as 15.
_DIGITS = re.compile(r"\d+|\d+(?:[,.'’_]\d{2,3})*[,.'’_]\d{3}")


def shuffles(number: int, pack: tuple[Card, ...] | None = None) -> Iterator[tuple[Card, ...]]:
    """The deal's shuffled pack, top card first; then further ones from the same generator.

    `pack` is the order before shuffling, for a game that doesn't use the usual 52 cards.
    """
    # Python promises a stable sequence for random() alone, so random.shuffle is out.
    draw = random.Random(number).random if number >= _FIRST_LONG_DEAL else None
    x = number
    while True:
        cards = list(pack or (_PACK_BY_SUIT if draw else PACK))
        for i in range(len(cards) - 1, 0, -1):
            if draw:
                j = int(draw() * (i + 1))
            else:
                x = (214013 * x + 2531011) & 0x7FFFFFFF  # mod 2**31
                j = (x >> 16) % (i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        yield tuple(reversed(cards))


def shuffled(number: int) -> tuple[Card, ...]:
    """The deal's pack, top card first."""
    return next(shuffles(number))


def parse_deal(text: str) -> int:
    """Read a deal number as people type or paste it: `#48,213`, `048 213`, `(48213).`"""
    if len(text) > _LONGEST_TEXT:
        raise Malformed(Phrase("deal too long", allowed=ALLOWED))
    # Chat programs slip invisible direction marks (category Cf) around numbers.
    bare = "".join(c for c in text.lower() if not c.isspace() and unicodedata.category(c) != "Cf")
    bare = bare.lstrip("([{<\"'“‘*").rstrip(")]}>\"'”’*.,;:!?/…。")  # noqa: RUF001
    bare = _LABEL.sub("", bare)
    if not _DIGITS.fullmatch(bare):
        raise Malformed(Phrase("not a deal", allowed=ALLOWED))
    number = int(re.sub(r"\D", "", bare))
    if not 1 <= number <= LAST_DEAL:
        raise Malformed(Phrase("no such deal", number=number, allowed=ALLOWED))
    return number
