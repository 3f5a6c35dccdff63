"""What there is to tell a player, as data: a code with cards and numbers. The web words it."""

from collections.abc import Callable, Mapping
from typing import Any

from app.locales.english import ENGLISH


class Phrase(str):
    """A refusal, a hint's reason or a name: `Phrase("covered", card="7H")`.

    It is also its own English text, for programs that use the engine without the web.
    """

    code: str
    facts: Mapping[str, Any]

    def __new__(cls, code: str, /, **facts: Any) -> "Phrase":
        text, plural, _ = ENGLISH[code]
        if facts:
            text = plural if plural and facts["count"] != 1 else text
            parts = named(facts).items()
            text = text.format_map({k: f"{v:,}" if isinstance(v, int) else v for k, v in parts})
        phrase = super().__new__(cls, text)
        phrase.code, phrase.facts = code, facts
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), dict(self.facts)


def _ranks_in(move: str) -> Phrase:
    """The two Jacks; the four and the nine; the King."""
    one, *others = [card[0] for card in move.split("-")]
    if not others:
        return Phrase("one rank", rank=one)
    if others == [one]:
        return Phrase("two of a rank", ranks=one)
    return Phrase("two ranks", one=one, other=others[0])


def _rank(rank: str) -> Phrase:
    return Phrase(f"rank {rank}")


_NAMERS: Mapping[str, Callable[[str], Phrase]] = {
    "card": lambda card: Phrase("card", rank=card[0], suit=card[1]),
    "move": _ranks_in,
    "rank": _rank,
    "one": _rank,
    "other": _rank,
    "ranks": lambda rank: Phrase(f"ranks {rank}"),
    "suit": lambda suit: Phrase(f"suit {suit}"),
}


def named(facts: Mapping[str, Any]) -> dict[str, Any]:
    """With each card, rank, suit or move as the phrase that names it. Its key says which it is."""
    return {
        key: _NAMERS[key](fact) if key in _NAMERS and not isinstance(fact, Phrase) else fact
        for key, fact in facts.items()
    }
