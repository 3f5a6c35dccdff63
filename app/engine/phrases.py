"""What there is to tell a player, as data: a code with cards and numbers. The web words it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from app.locales.english import ENGLISH


@dataclass(frozen=True, init=False)
class Phrase:
    """A refusal, a hint's reason or a name: `Phrase("covered", card="7H")`.

    `str()` gives its English.
    """

    code: str
    facts: Mapping[str, Any] = field(hash=False)

    def __init__(self, code: str, /, **facts: Any) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "facts", facts)

    def __str__(self) -> str:
        singular, plural, _ = ENGLISH[self.code]
        if not self.facts:
            return singular
        text = plural if plural and self.facts["count"] != 1 else singular
        words = {
            key: f"{fact:,}" if isinstance(fact, int) else str(fact)
            for key, fact in named(self.facts).items()
        }
        return text.format_map(words)


def _listed(phrases: Sequence[Phrase], last: str = "and") -> Phrase:
    first, *rest = phrases
    if not rest:
        return first
    return Phrase(last if len(rest) == 1 else "comma", first=first, rest=_listed(rest, last))


def _the_card(card: str) -> Phrase:
    return Phrase("the card", card=card)


def _cards(cards: Sequence[str], joiner: str = "and") -> Phrase:
    return _listed(list(map(_the_card, cards)), joiner)


def _removals(moves: Sequence[str]) -> Phrase:
    """The seven of clubs with the six of hearts, and the King of spades."""
    return _listed([_cards(move.split("-"), "with") for move in moves])


def _rank(rank: str) -> Phrase:
    return Phrase(f"rank {rank}")


_NAMERS: Mapping[str, Callable[[Any], Phrase]] = {
    "card": lambda card: Phrase("card", rank=card[0], suit=card[1]),
    "take": _removals,
    "played": _removals,
    "coming": _removals,
    "leave": _cards,
    "meet": _cards,
    "freed": _cards,
    "came": _cards,
    "moved": _the_card,
    "onto": _the_card,
    "aim": _the_card,
    "waits": _the_card,
    "index": lambda rank: Phrase(f"index {rank}"),
    "above": lambda rank: Phrase(f"index {rank}"),
    "any_of": lambda ranks: _listed([Phrase(f"a rank {rank}") for rank in ranks], "or"),
    "a_rank": lambda rank: Phrase(f"a rank {rank}"),
    "partner": lambda rank: Phrase(f"a rank {rank}"),
    "rank": _rank,
    "one": _rank,
    "other": _rank,
    "ranks": lambda rank: Phrase(f"ranks {rank}"),
    "suit": lambda suit: Phrase(f"suit {suit}"),
}


def named(facts: Mapping[str, Any]) -> dict[str, Any]:
    """Replace each card, rank, suit or move with the phrase that names it, going by its key."""
    return {
        key: _NAMERS[key](fact) if key in _NAMERS and not isinstance(fact, Phrase) else fact
        for key, fact in facts.items()
    }
