"""The ways in which cards leave the table, in the games that have no foundations."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from app.engine.cards import RANKS, Card, value_of
from app.engine.phrases import Phrase

Free = Mapping[int, Card]  # the top card of each pile that is in play, by the pile's number


def neighbours(columns: int, rows: int) -> tuple[tuple[int, int], ...]:
    """Every two places of a grid that share a side or a corner, in reading order."""
    return tuple(
        (one, other)
        for one, other in combinations(range(columns * rows), 2)
        if other // columns - one // columns <= 1 and abs(other % columns - one % columns) <= 1
    )


@dataclass(frozen=True)
class Pairs:
    """Two cards leave together, if they have the same rank or add up to the total."""

    total: int | None = None  # a card that is worth this much leaves alone
    touching: tuple[tuple[int, int], ...] | None = None  # the only piles that may pair, if given

    @cached_property
    def partners(self) -> dict[str, str]:
        """The rank that each rank pairs with."""
        if self.total is None:
            return {rank: rank for rank in RANKS}
        ranks = {value_of(rank): rank for rank in RANKS}
        return {ranks[value]: ranks[self.total - value] for value in range(1, self.total)}

    def removals(self, free: Free) -> list[tuple[int, ...]]:
        """The piles whose top cards may leave: first the pairs, then the lone cards."""
        with_rank: dict[str, list[int]] = {}
        for pile, card in free.items():
            with_rank.setdefault(card[0], []).append(pile)
        pairs: list[tuple[int, ...]] = [
            (one, other)
            for one, card in free.items()
            for other in with_rank.get(self.partners.get(card[0], ""), ())
            if one < other and (self.touching is None or (one, other) in self._touching)
        ]
        return pairs + [(pile,) for pile, card in free.items() if card[0] not in self.partners]

    @cached_property
    def _touching(self) -> frozenset[tuple[int, int]]:
        return frozenset(self.touching or ())

    def wrong_sum(self, card: Card, other: Card) -> tuple[int, int] | None:
        """The values of two cards that each need a partner and don't add up, the higher first."""
        low, high = sorted((value_of(card[0]), value_of(other[0])))
        is_wrong = self.total is not None and high < self.total != high + low
        return (high, low) if is_wrong else None

    def refusal(self, card: Card, other: Card = "") -> Phrase:
        """Why this free card can't leave alone, or with the other."""
        if not other:
            return Phrase("needs a partner", card=card)
        would_pair = self.partners.get(card[0]) == other[0]
        if would_pair and not self.total:
            return Phrase("pair apart", ranks=card[0])
        if would_pair or not self.total:
            return Phrase(
                "cards apart" if would_pair else "not a pair", one=card[0], other=other[0]
            )
        low, high = sorted((card[0], other[0]), key=value_of)
        if high not in self.partners:
            return Phrase("leaves alone")
        return Phrase(
            "wrong sum",
            high=value_of(high),
            low=value_of(low),
            total=value_of(high) + value_of(low),
            a_rank=high,
            partner=self.partners[high],
        )


@dataclass(frozen=True)
class Outranked:
    """A card leaves alone while a higher card of its suit is free."""

    ranks: str  # from the lowest to the highest

    def removals(self, free: Free) -> list[tuple[int, ...]]:
        def beats(other: Card, card: Card) -> bool:
            return other[1] == card[1] and self.ranks.index(other[0]) > self.ranks.index(card[0])

        cards = free.values()
        return [(pile,) for pile, card in free.items() if any(beats(it, card) for it in cards)]

    def refusal(self, card: Card, other: Card = "") -> Phrase:
        return Phrase("not outranked", card=card)
